#include <algorithm>

#include "base/encoding.h"
#include "judge/golden.h"
#include "judge/selection.h"
#include "supervisor/stages.h"
#include "supervisor/stills.h"
#include "supervisor/walk.h"

namespace framegate {
namespace {

// A capture whose hash is not that of the first one, and how it differs from that.
struct Retake {
  Capture capture;
  std::string first;
  StillDifference difference;
};

// Takes the job's stills again, and tells of each that `wanted` picks.
Pass retake(Run& run, Arm& arm, Job& job, double throttle,
            const std::function<bool(const StillResult&)>& wanted,
            const std::function<void(StillResult&, Retake)>& compared) {
  Assignment assignment = bare_assignment(job);
  assignment.take_stills = true;
  assignment.cpu_throttle = throttle;
  for (const StillResult& still : job.outcome.stills) {
    assignment.golden_hashes[still.name] = still.capture_hash;
  }
  return arm.pass(job, assignment, [&](Capture capture) {
    const size_t index = still_index(job, capture);
    StillResult& still = job.outcome.stills.at(index);
    if (!wanted(still)) {
      return;
    }
    Retake again{.capture = std::move(capture)};
    if (!again.capture.bytes.empty()) {
      const fs::path first =
          still.actual.empty() ? run.plan.goldens / still.golden : run.folder / still.actual;
      run_on_thread([&] {
        again.first = read_file(first);
        again.difference =
            compare_still(job.scenario.stills[index], again.first, first.string(), again.capture);
      });
    }
    compared(still, std::move(again));
  });
}

bool is_steady(const StillResult& still) {
  return still.verdict != StillVerdict::unsettled && still.verdict != StillVerdict::error;
}

void withdraw_candidate(const Run& run, const std::string& candidate, std::vector<Job>& jobs) {
  for (Job& job : jobs) {
    for (StillResult& still : job.outcome.stills) {
      if (still.candidate == candidate) {
        if (still.actual == candidate) {
          still.actual =
              run.store("stills" / fs::path(candidate), read_file(run.folder / candidate));
        }
        still.candidate.clear();
        still.candidate_hash.clear();
      }
    }
  }
  fs::remove(run.folder / candidate);
}

void judge_retake(Run& run, StillResult& still, Retake again, const std::string& when) {
  if (!keep_unusable(run, still, again.capture)) {
    if (again.difference.same) {
      return;
    }
    still.verdict = StillVerdict::unsettled;
    keep_difference(run, still, again.first, again.capture, std::move(again.difference));
  }
  still.message = fmt::format("unstable: {}, {}", when, still.message);
  if (!still.candidate.empty()) {
    withdraw_candidate(run, std::string(still.candidate), run.jobs);
  }
}

}  // namespace

void repeat_stills(Run& run) {
  constexpr double slowdown = 4;
  const JobFilter chosen = [](const Job& job) {
    return job.open() && job.sound() && std::ranges::any_of(job.outcome.stills, is_steady);
  };
  for (int take = 2; take <= run.options().repeat; ++take) {
    const bool throttled = take % 2 == 0;
    const std::string when = fmt::format("in take {} of {}{}", take, run.options().repeat,
                                         throttled ? " (CPU throttled)" : "");
    run.progress.say("Repeating the stills " + when);
    walk_new_arm(run, {.root = run.root()}, chosen, [&](Arm& arm, Job& job) {
      const Instant start = Clock::now();
      const Pass pass = retake(run, arm, job, throttled ? slowdown : 1, is_steady,
                               [&](StillResult& still, Retake again) {
                                 judge_retake(run, still, std::move(again), when);
                               });
      job.fail(pass.done.status, fmt::format("{}: {}", when, pass.done.message));
      job.add_time_since(start);
    });
  }
}

void excuse_drift(Run& run, const fs::path& base_root) {
  const fs::path base_goldens = base_root / run.plan.goldens.lexically_relative(run.root());
  const auto may_have_drifted = [&](const StillResult& still) {
    return still.verdict == StillVerdict::changed &&
           !renderer_changes(still.golden_renderer, run.results.run.renderer).empty() &&
           fs::is_regular_file(base_goldens / still.golden) &&
           sha256(read_file(base_goldens / still.golden)) == still.golden_hash;
  };
  const JobFilter chosen = [&](const Job& job) {
    return job.open() && std::ranges::any_of(job.outcome.stills, may_have_drifted) &&
           !run.tests_outside_server(job.scenario);
  };
  walk_new_arm(run, {.root = base_root, .is_base = true}, chosen, [&](Arm& arm, Job& job) {
    retake(run, arm, job, 1, may_have_drifted, [](StillResult& still, const Retake& base) {
      if (base.capture.error.empty() && base.capture.unsettled.empty() && base.difference.same) {
        still.verdict = StillVerdict::drifted;
        still.message = "only the renderer moved it: the base looks the same";
      } else {
        still.message +=
            fmt::format("; against the base's render, {}",
                        base.difference.same ? "nothing is known" : base.difference.message);
      }
    });
  });
}

void take_profiles(Run& run) {
  const JobFilter chosen = [&](const Job& job) {
    return run.options().profile && job.open() && job.sound() && takes_metrics(job.planned);
  };
  walk_new_arm(run, {.root = run.root(), .profile = true}, chosen, [](Arm& arm, Job& job) {
    const Pass pass =
        arm.pass(job, {.scenario = job.scenario, .take_stills = false, .profile = true});
    if (!pass.ok()) {
      job.note("the profiled pass failed: " + pass.done.message);
    }
  });
}

}  // namespace framegate
