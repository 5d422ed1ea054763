#include "supervisor/supervisor.h"

#include <algorithm>
#include <cmath>

#include "fence/keeper_link.h"
#include "supervisor/closing.h"
#include "supervisor/interrupt.h"
#include "supervisor/opening.h"
#include "supervisor/stages.h"
#include "supervisor/tree.h"

namespace framegate {
namespace {

void compare_with_base(Run& run, const BaseInfo& base) {
  std::optional<KeeperLink> copy;
  fs::path root = base.folder;
  if (!base.commit.empty()) {
    root = copy_commit(run.root(), base.commit, copy.emplace().scratch());
  }
  if (!fs::is_directory(root)) {
    throw Broken("the base, {}, has no folder for this suite", base.name);
  }
  // A fresh copy has nothing built, whatever --no-build says.
  if (root != run.root() && (run.settings.build || copy)) {
    build_tree(run, root, true);
  }
  excuse_drift(run, root);
  sample_pairs(run, root);
}

void run_stages(Run& run) {
  run_first_stage(run);
  repeat_stills(run);
  if (run.results.run.base) {
    compare_with_base(run, *run.results.run.base);
  }
  take_profiles(run);
  if (run.identifying) {
    run.identifying->join();
  }
  for (Job& job : run.jobs) {
    if (job.open()) {
      run.close(job);
    }
  }
}

// Going over it again would drop a failure of its `teardown`.
std::optional<RunFolder> ended_run(const fs::path& folder) {
  if (!fs::exists(folder / results_file)) {
    return std::nullopt;
  }
  RunFolder run = read_run(folder);
  const std::vector<ScenarioResult>& scenarios = run.results.scenarios;
  const bool ended =
      !scenarios.empty() && std::ranges::all_of(scenarios, &ScenarioResult::finished);
  return ended ? std::optional(std::move(run)) : std::nullopt;
}

}  // namespace

RunFolder supervise(const RunSettings& settings, const Language& language,
                    const Progress& progress) {
  const Instant start = Clock::now();
  Run run{settings, progress};
  std::vector<Outcome> ended;
  if (settings.resume.empty()) {
    open_new_run(run, language);
  } else {
    ended = reopen_run(run, language);
    if (std::optional<RunFolder> whole = ended_run(run.folder)) {
      confirm_unchanged(run, language);
      progress.say("This run has ended already.");
      return *whole;
    }
  }
  try {
    run_until_interrupted([&] {
      prepare_jobs(run, language, std::move(ended));
      run_stages(run);
    });
  } catch (const std::exception& failure) {
    if (!settings.resume.empty() && run.jobs.empty()) {
      throw;  // and leave the folder as it was
    }
    run.add_problem(std::max(status_of(failure), Status::bad_input), failure.what());
  }
  run.identifying.reset();
  if (run.jobs.empty() && run.results.plan.size() == run.plan.scenarios.size()) {
    run.make_jobs();
  }
  run.results.run.segments.back().seconds = std::round(to_ms(Clock::now() - start)) / 1000;
  close_run(run);
  return {run.folder, std::move(run.results)};
}

}  // namespace framegate
