#include "supervisor/closing.h"

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "judge/conclude.h"
#include "judge/golden.h"
#include "supervisor/host.h"

namespace framegate {
namespace {

std::vector<Orphan> find_orphans(const Plan& plan) {
  std::set<fs::path> named;
  for (const ScenarioPlan& scenario : plan.scenarios) {
    for (const StillPlan& still : scenario.stills) {
      named.insert(fs::path(still.golden).lexically_normal());
    }
  }
  if (named.empty()) {
    return {};  // they are those of another suite in this folder
  }
  // Goldens that lie among the app's own pictures are only those that framegate made.
  const bool mixed = stays_inside(plan.file.lexically_relative(plan.goldens));
  std::vector<Orphan> orphans;
  std::error_code unreadable;
  for (fs::recursive_directory_iterator entry(plan.goldens, unreadable), end; entry != end;
       entry.increment(unreadable)) {
    const fs::path golden = entry->path().lexically_relative(plan.goldens);
    if (entry->is_directory() && is_run_folder(*entry)) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && !named.contains(golden) &&
               (golden.extension() == ".png" || is_screen(golden.string()))) {
      const std::string bytes = read_file(*entry);
      if (!mixed || !origin_hash(golden.string(), bytes).empty()) {
        orphans.push_back({golden, sha256(bytes)});
      }
    }
  }
  std::ranges::sort(orphans, {}, &Orphan::golden);
  return orphans;
}

// The last one, if it was of this suite on this machine.
std::optional<Results> find_calibration(const RunInfo& run, const fs::path& suite) {
  const auto folder = bookmarked(suite, Bookmark::calibration);
  if (!folder || !fs::exists(*folder / results_file)) {
    return std::nullopt;
  }
  Strings mistakes;
  Results calibration = read_run(*folder, mistakes).results;
  const bool applies = mistakes.empty() && calibration.run.suite_hash == run.suite_hash &&
                       calibration.run.machine == run.machine;
  return applies ? std::optional(std::move(calibration)) : std::nullopt;
}

std::set<std::string> calibrated_metrics(const Results& calibration) {
  std::set<std::string> names;
  for (const MetricResult& metric : calibration.metrics) {
    if (metric.noise) {
      names.insert(metric.name);
    }
  }
  return names;
}

// A look at one scenario must not cost the others their figures.
bool supersedes_calibration(const Results& results, const fs::path& suite) {
  const std::optional<Results> earlier = find_calibration(results.run, suite);
  return !earlier || kind_of(results.run.options) == RunKind::full ||
         std::ranges::includes(calibrated_metrics(results), calibrated_metrics(*earlier));
}

void add_noise(Results& results, const fs::path& suite) {
  const auto calibration =
      results.metrics.empty() ? std::nullopt : find_calibration(results.run, suite);
  if (!calibration) {
    return;
  }
  results.run.calibration = calibration->run.id;
  std::map<std::string, std::optional<Noise>> noises;
  for (const MetricResult& metric : calibration->metrics) {
    noises[metric.name] = metric.noise;
  }
  for (MetricResult& metric : results.metrics) {
    metric.noise = noises[metric.name];
  }
}

void write_recording(const Run& run) {
  const std::string text = read_baselines_text(run.plan.budgets);
  parse_baselines(text, run.plan.budgets);
  run.store("baselines.json", record_baselines(text, run.results));
}

}  // namespace

void close_run(Run& run) {
  Results& results = run.results;
  const Status stopped_by = std::max(worst_status(results), Status::bad_input);
  for (Job& job : run.jobs) {
    if (job.open()) {
      job.fail(stopped_by, stopped_message);
      job.blame_for_missing_stills();
    }
    if (job.planned.excluded.empty()) {
      add_outcome(results, std::move(job.outcome));
    }
  }
  results.run.segments.back().load_after = load_average();
  if (results.run.kind != RunKind::calibration) {
    add_noise(results, run.plan.file);
  } else if (results.problems.empty() && supersedes_calibration(results, run.plan.file)) {
    set_bookmark(run.plan.file, Bookmark::calibration, run.folder);
  }
  conclude(results);

  // A shard knows the whole plan, and lists them for the merged run.
  RunOptions unsharded = run.options();
  unsharded.shard.reset();
  if (knows_every_golden(unsharded) && results.verdict != RunVerdict::broken) {
    results.orphans = find_orphans(run.plan);
  }
  if (run.options().record) {
    write_recording(run);
  }
}

}  // namespace framegate
