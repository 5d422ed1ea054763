#include "supervisor/opening.h"

#include <algorithm>
#include <cstdlib>
#include <random>

#include "base/text.h"
#include "judge/conclude.h"
#include "judge/selection.h"
#include "suite/suite.h"
#include "supervisor/host.h"
#include "supervisor/stages.h"
#include "supervisor/tree.h"

namespace framegate {
namespace {

void refuse_conflicts(const RunOptions& options, bool paired) {
  const char* ci = std::getenv("CI");
  if ((options.update_goldens || options.record) && ci != nullptr && *ci != '\0') {
    throw BadInput(
        "{} is refused where CI is set: a gate must not pass by rewriting what it checks. Download "
        "an ordinary run's folder and use `framegate approve`.",
        options.record ? "--record (AF_PERF_RECORD)" : "--update-goldens (AF_UPDATE_GOLDENS)");
  }
  if (options.smoke && (options.update_goldens || options.record || paired)) {
    throw BadInput("--smoke cannot be used with --update-goldens, --record or --against");
  }
}

Plan load(const Run& run, const Language& language, bool built, bool smoke) {
  // The results hold the vars with secrets masked.
  const Labels& given = run.settings.options.vars;
  return load_suite(
      run.results.run.suite, language,
      {.vars = given.empty() ? run.options().vars : given, .smoke = smoke, .built = built});
}

void load_plan(Run& run, const Language& language) {
  run.plan = load(run, language, false, run.options().smoke);
  run.secrets = Secrets(run.plan.stage.secrets);
  run.baselines = parse_baselines(read_baselines_text(run.plan.budgets), run.plan.budgets);
  run.results.run.segments.push_back({.started = utc_now(), .load_before = load_average()});
  constexpr int most_default_lanes = 8;  // browsers that fit the fence's default memory
  run.lanes = run.settings.jobs > 0 ? run.settings.jobs
                                    : std::min(this_machine().cores, most_default_lanes);
}

void load_built_plan(Run& run, const Language& language) {
  if (run.plan.reload_after_build) {
    run.plan = load(run, language, true, run.options().smoke);
  }
}

void select(Run& run, const Language& language, bool built) {
  std::vector<PlannedScenario>& selection = run.results.plan;
  selection = select_scenarios(run.plan, run.options());
  if (run.options().smoke) {
    exclude_shrunken_stills(selection, run.plan, load(run, language, built, false));
  }
  if (run.options().shard) {
    keep_shard(selection, run.plan, *run.options().shard);
  }
  run.results.run.suite_hash = run.plan.hash;
}

std::string new_run_id() {
  const std::string time = replace_all(replace_all(utc_now(), "-", ""), ":", "");
  const auto millisecond = std::chrono::system_clock::now().time_since_epoch() / 1ms % 1000;
  return fmt::format("{}-{}{:03}-{:04x}", time.substr(0, 8), time.substr(9, 6), millisecond,
                     std::random_device()() % 0x10000);
}

// Takes the folder, and notes it for `approve`. With --out, a checkout that has never held a run
// is left as it is.
void take_folder(Run& run) {
  const fs::path& out = run.settings.out;
  const fs::path runs = runs_folder(run.plan.file);
  run.folder = out.empty() ? runs / run.results.run.id : fs::absolute(out).lexically_normal();
  claim_folder(run.folder);
  run.journal.emplace(run.folder);
  run.journal->append(run.results);
  if (!run.settings.calibrate && ::access(runs.c_str(), W_OK) == 0) {
    set_bookmark(run.plan.file, Bookmark::latest, run.folder);
  }
}

void identify_tree(Run& run) {
  const TreeState tree = state_of_tree(run.root());
  run.results.run.commit = tree.commit;
  run.results.run.tree_hash = tree.hash;
  run.journal->append(run.results);
}

void refuse_changes(const Run& run) {
  const RunInfo& then = run.results.run;
  const char* changed = nullptr;
  if (then.tool != tool_version()) {
    changed = "framegate's version";
  } else if (then.suite_hash != run.plan.hash ||
             !std::ranges::equal(run.results.plan, run.plan.scenarios, {}, &PlannedScenario::name,
                                 &ScenarioPlan::name)) {
    changed = "the suite";
  } else if (then.tree_hash != state_of_tree(run.root()).hash) {
    changed = "the tree under test";
  }
  if (changed != nullptr) {
    throw BadInput("cannot resume {}: {} has changed since it began. Start a new run.",
                   run.folder.string(), changed);
  }
}

// A scenario that was cut off may have left candidates that no result stands behind.
void sweep_folder(const Run& run, const std::vector<Outcome>& ended) {
  Results kept;
  for (const Outcome& outcome : ended) {
    add_outcome(kept, outcome);
  }
  const Strings named = files_of(kept);
  std::vector<fs::path> strays = {run.folder / results_file};
  for (const char* part : {"goldens", "stills"}) {
    if (!fs::is_directory(fs::symlink_status(run.folder / part))) {
      continue;
    }
    for (const auto& entry : fs::recursive_directory_iterator(run.folder / part)) {
      if (!entry.is_directory() &&
          !std::ranges::binary_search(named,
                                      entry.path().lexically_relative(run.folder).string())) {
        strays.push_back(entry);
      }
    }
  }
  for (const fs::path& stray : strays) {
    fs::remove(stray);
  }
}

}  // namespace

void open_new_run(Run& run, const Language& language) {
  const RunSettings& settings = run.settings;
  refuse_conflicts(settings.options, !settings.against.empty());
  const std::int64_t clock = std::chrono::system_clock::now().time_since_epoch() / 1ms;
  RunInfo& info = run.results.run;
  info = {.id = new_run_id(),
          .kind = settings.calibrate ? RunKind::calibration : kind_of(settings.options),
          .tool = std::string(tool_version()),
          .suite = settings.suite.empty() ? "framegate.yaml" : settings.suite,
          .now_ms = settings.options.now_ms.value_or(clock),
          .options = settings.options,
          .machine = this_machine()};
  load_plan(run, language);
  info.suite = run.plan.file;
  for (auto& [name, value] : info.options.vars) {
    value = run.secrets.mask(value);
  }
  if (!run.plan.reload_after_build) {
    select(run, language, false);
  }
  if (settings.calibrate) {
    info.base = {.name = "itself", .folder = run.root()};
  } else if (!settings.against.empty()) {
    info.base = find_base(run.root(), settings.against);
  }
  take_folder(run);
}

std::vector<Outcome> reopen_run(Run& run, const Language& language) {
  const RunSettings& settings = run.settings;
  run.folder = fs::absolute(settings.resume).lexically_normal();
  if (!fs::exists(run.folder / journal_file)) {
    throw BadInput("cannot resume {}: it has no {}", settings.resume.string(), journal_file);
  }
  Journal::Contents contents = run.journal.emplace(run.folder).read();
  run.results = std::move(contents.heading);
  run.results.files.clear();
  if (!settings.suite.empty()) {
    run.results.run.suite = fs::absolute(settings.suite);
  }
  refuse_conflicts(run.options(), false);
  load_plan(run, language);
  RunOptions given = settings.options;
  for (auto& [name, value] : given.vars) {
    value = run.secrets.mask(value);
  }
  const std::optional<BaseInfo>& base = run.results.run.base;
  if ((given != RunOptions() && given != run.options()) ||
      (!settings.against.empty() && (!base || base->name != settings.against))) {
    throw BadInput(
        "--resume goes on with the options that the run began with. Leave the others out.");
  }
  for (const auto& [name, value] : run.options().vars) {
    if (given.vars.empty() && !run.plan.stage.secrets.empty() &&
        value.find("***") != std::string::npos) {
      throw BadInput("--var {} held a secret, which was not stored. Give the run's options again.",
                     name);
    }
  }
  return std::move(contents.outcomes);
}

void confirm_unchanged(Run& run, const Language& language) {
  load_built_plan(run, language);
  refuse_changes(run);
}

void prepare_jobs(Run& run, const Language& language, std::vector<Outcome> ended) {
  if (run.settings.build) {
    build_tree(run, run.root(), false);
  }
  load_built_plan(run, language);
  const bool begun = !run.results.run.tree_hash.empty();
  if (begun) {
    refuse_changes(run);
    sweep_folder(run, ended);
    run.journal->append(run.results);
  } else {
    if (run.plan.reload_after_build || !run.settings.resume.empty()) {
      select(run, language, true);
    }
    run.identifying.emplace([&run] { identify_tree(run); });
  }
  run.make_jobs();
  if (run.results.run.base) {
    run.take_base(*run.results.run.base);
  }
  std::map<std::string, Outcome*> by_name;
  for (Outcome& outcome : ended) {
    by_name[outcome.scenario.name] = &outcome;
  }
  for (Job& job : run.jobs) {
    if (const auto found = by_name.find(job.scenario.name); found != by_name.end()) {
      job.outcome = std::move(*found->second);
    }
  }
}

}  // namespace framegate
