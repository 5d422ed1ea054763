#include <algorithm>

#include "base/text.h"
#include "judge/golden.h"
#include "judge/selection.h"
#include "supervisor/stages.h"
#include "supervisor/stills.h"
#include "supervisor/tree.h"
#include "supervisor/walk.h"

namespace framegate {
namespace {

bool is_paired(const Run& run, const Job& job) {
  return run.results.run.base && is_timed(job.scenario, job.planned);
}

bool has_later_stage(const Run& run, const Job& job) {
  const bool changed =
      std::ranges::count(job.outcome.stills, StillVerdict::changed, &StillResult::verdict) > 0;
  return is_paired(run, job) || (run.results.run.base && changed) ||
         (run.options().repeat > 1 && takes_stills(job.planned)) ||
         (run.options().profile && takes_metrics(job.planned));
}

void take_stills_only(Run& run, Arm& arm, StillJudge& judge, Job& job) {
  // Keeps the lanes from running ahead of the comparisons without bound.
  judge.catch_up(size_t{16} * run.lanes);
  Assignment assignment = bare_assignment(job);
  assignment.take_stills = takes_stills(job.planned);
  if (assignment.take_stills) {
    assignment.golden_hashes = judge.golden_hashes(job);
  }
  const Pass pass =
      arm.pass(job, assignment, [&](Capture capture) { judge.submit(job, std::move(capture)); });
  job.fail(pass.done.status, pass.done.message);
}

// Nothing else works while a sample is taken: captures wait for the end of their pass.
void take_samples(Run& run, Arm& arm, StillJudge& judge, Job& job) {
  const int warmups = run.options().smoke || job.scenario.fixture ? 0 : job.scenario.warmup;
  judge.catch_up();
  run.time_the_anchor();
  for (int sample = -warmups; sample < job.planned.samples && job.sound(); ++sample) {
    Assignment assignment{.scenario = job.scenario,
                          .sample = sample,
                          .take_stills = sample == -warmups && takes_stills(job.planned)};
    if (assignment.take_stills) {
      assignment.golden_hashes = judge.golden_hashes(job);
    }
    std::vector<Capture> captures;
    const Pass pass =
        arm.pass(job, assignment, [&](Capture capture) { captures.push_back(std::move(capture)); });
    job.fail(pass.done.status, pass.done.message);
    if (sample >= 0) {
      keep_samples(job, pass);
    }
    for (Capture& capture : captures) {
      judge.submit(job, std::move(capture));
    }
    judge.catch_up();
  }
  run.time_the_anchor();
}

void take_base_on_drift(Run& run) {
  for (const ScenarioPlan& scenario : run.plan.scenarios) {
    for (const StillPlan& still : scenario.stills) {
      const fs::path golden = run.plan.goldens / still.golden;
      const Strings changes =
          renderer_changes(fs::is_regular_file(golden) ? renderer_of(read_file(golden)) : Labels(),
                           run.results.run.renderer);
      if (!changes.empty()) {
        run.take_base(find_merge_base(run.root()));
        run.progress.say(fmt::format("This is not the goldens' renderer: {}. Comparing with {}.",
                                     join(changes, ", "), run.results.run.base->name));
        run.journal->append(run.results);
        return;
      }
    }
  }
}

}  // namespace

void run_first_stage(Run& run) {
  const JobFilter chosen = [&](const Job& job) {
    return job.open() && (!is_paired(run, job) || takes_stills(job.planned));
  };
  // A run that was killed after its last scenario still owes its `teardown`.
  const bool only_teardown =
      !run.settings.resume.empty() && std::ranges::none_of(run.jobs, &Job::open);
  if (std::ranges::none_of(run.jobs, chosen) && !only_teardown) {
    return;
  }
  Arm arm(run, {.root = run.root()}, chosen);
  const RunOptions& options = run.options();
  if (run.settings.against_on_drift && run.settings.resume.empty() && !run.results.run.base &&
      !options.update_goldens && !options.record && !options.smoke) {
    take_base_on_drift(run);
  }
  StillJudge judge(run);
  const auto visit = [&](Job& job) {
    const Instant start = Clock::now();
    const bool sampled = takes_metrics(job.planned) && !is_paired(run, job);
    (sampled ? take_samples : take_stills_only)(run, arm, judge, job);
    job.add_time_since(start);
    judge.then(job, [&run, &job] {
      if (!has_later_stage(run, job)) {
        run.close(job);
      }
    });
  };
  try {
    walk(run, chosen, visit, [&](Job& fixture) { arm.replay(fixture); });
    arm.finish();
  } catch (const Broken&) {
    judge.catch_up();  // what was captured before the worker was lost still counts
    throw;
  }
  judge.catch_up();
}

}  // namespace framegate
