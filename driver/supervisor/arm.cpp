#include "supervisor/arm.h"

#include <algorithm>
#include <cmath>

#include "judge/golden.h"
#include "judge/statistics.h"

namespace framegate {
namespace {

// As many as the chosen pages keep busy at once.
int browsers_for(const Run& run, const JobFilter& chosen) {
  int serial = 0;
  int parallel = 0;
  bool fixture_page = false;
  for (const Job& job : run.jobs) {
    const bool page = job.scenario.surface == SurfaceKind::page;
    fixture_page |= page && job.scenario.fixture;
    if (chosen(job)) {
      serial |= static_cast<int>(page || fixture_page);
      parallel += static_cast<int>(page && job.scenario.parallel);
    }
  }
  return std::clamp(parallel, serial, run.lanes);
}

std::string folder_of(const ArmSettings& settings) {
  if (settings.profile) {
    return "profile";
  }
  return settings.is_base ? "base" : "head";
}

FenceRequest fence_request(const Run& run, const fs::path& root, const JobFilter& chosen) {
  return {.kind = run.settings.fence,
          .settings = run.plan.fence,
          .root = root,
          .suite = run.root(),
          .chromium = run.settings.chromium,
          .needs_chromium = browsers_for(run, chosen) > 0};
}

}  // namespace

Arm::Arm(Run& run, ArmSettings settings, const JobFilter& chosen)
    : run_(run),
      settings_(std::move(settings)),
      link_(fence_request(run, settings_.root, chosen)),
      folder_(folder_of(settings_)) {
  const Start start{.stage = run.plan.stage,
                    .root = settings_.root,
                    .suite = run.root(),
                    .work = link_.fence().work(),
                    .chromium = link_.fence().chromium(),
                    .browsers = browsers_for(run, chosen),
                    .now_ms = run.results.run.now_ms,
                    .profile = settings_.profile};
  const Done done = ask(start, [&](const Observation& seen) { observe_for_run(seen); });
  if (run.identifying) {
    run.identifying->join();
  }
  if (done.status != Status::pass) {
    // Nothing could be judged, so even a failed `expect` in `setup` is no verdict on the app.
    const bool mistake = done.status == Status::bad_input && !settings_.is_base;
    const Problem problem{mistake ? Status::bad_input : Status::broken,
                          (settings_.is_base ? "the base did not start: " : "") + done.message};
    run.add_problem(problem.status, problem.message);
    finish();
    throw Error(problem.status, problem.message);
  }
}

Arm::~Arm() {
  if (finished_ || link_.lost()) {
    return;
  }
  const CancelShield shield;
  try {
    Task teardown([this] { finish(); });
    teardown.join(Deadline::after(3s));
  } catch (const std::exception& failure) {
    run_.add_problem(Status::broken, failure.what());
  }
}

Done Arm::ask(const Request& request, const WorkerLink::Observer& observer) {
  Done done;
  link_.ask(request, [&](Observation observation) {
    if (auto* last = std::get_if<Done>(&observation)) {
      done = std::move(*last);
    } else {
      observer(std::move(observation));
    }
  });
  if (done.status != Status::pass) {
    failed_ = true;
    done.status = std::clamp(done.status, Status::regression, Status::broken);
    done.message += link_.lost() ? "" : link_.fence().hint(done.message);
  }
  return done;
}

void Arm::observe_for_run(const Observation& observation) {
  if (const auto* renderer = std::get_if<Renderer>(&observation)) {
    Labels& known = run_.results.run.renderer;
    if (const Strings changes = renderer_changes(known, renderer->parts); !changes.empty()) {
      throw Broken("the renderer changed during the run: {}. Start a new run.", changes[0]);
    }
    const size_t before = known.size();
    known.insert(renderer->parts.begin(), renderer->parts.end());
    if (known.size() > before) {
      run_.journal->append(run_.results);
    }
  } else if (const auto* file = std::get_if<Attachment>(&observation)) {
    run_.attach(start_ > 1 && failed_ ? fmt::format("{}-{}", folder_, start_) : folder_, *file,
                run_.results.files);
  } else if (const auto* note = std::get_if<Note>(&observation)) {
    run_.progress.say(note->text);
  }
}

Pass Arm::pass(Job& job, const Assignment& assignment, const CaptureObserver& on_capture) {
  const std::string owner =
      (settings_.is_base ? "base/scenarios/" : "scenarios/") + file_name_for(job.scenario.name);
  Pass pass;
  pass.done = ask(assignment, [&](Observation observation) {
    if (auto* sample = std::get_if<Sample>(&observation)) {
      sample->value = std::round(sample->value * 1e6) / 1e6;
      pass.samples.push_back(std::move(*sample));
    } else if (auto* turn = std::get_if<Turn>(&observation)) {
      pass.turns.push_back(std::move(*turn));
    } else if (auto* capture = std::get_if<Capture>(&observation); capture && on_capture) {
      on_capture(std::move(*capture));
    } else if (const auto* file = std::get_if<Attachment>(&observation)) {
      run_.attach(owner, *file, job.open() ? job.outcome.scenario.files : run_.results.files);
    } else if (const auto* note = std::get_if<Note>(&observation)) {
      if (job.open() && !settings_.is_base) {
        job.note(note->text);
      }
    } else {
      observe_for_run(observation);
    }
  });
  return pass;
}

bool Arm::replay(Job& fixture) {
  const Pass replayed = pass(fixture, bare_assignment(fixture));
  if (!replayed.ok() && !settings_.is_base && fixture.sound()) {
    run_.add_problem(replayed.done.status,
                     fmt::format("the fixture {} failed on replay: {}", fixture.scenario.name,
                                 replayed.done.message));
  }
  return replayed.ok();
}

void Arm::finish() {
  finished_ = true;
  // A paired run starts hundreds of arms, and the logs of most tell nothing new.
  const Done done = ask(Finish{.attach_logs = start_ == 1 || failed_},
                        [&](const Observation& seen) { observe_for_run(seen); });
  // The head's `teardown` may check things that the base has never heard of.
  if (done.status != Status::pass && !settings_.is_base) {
    run_.add_problem(done.status, done.message);
  }
}

Assignment bare_assignment(const Job& job) {
  return {.scenario = job.scenario, .take_stills = false, .take_metrics = false};
}

void keep_samples(Job& job, const Pass& pass) {
  Outcome& outcome = job.outcome;
  for (MetricResult& metric : outcome.metrics) {
    const size_t before = metric.samples.size();
    for (const Sample& sample : pass.samples) {
      if (sample.metric == metric.name) {
        metric.samples.push_back(sample.value);
        add_to_means(metric.parts, sample.parts, metric.samples.size());
      }
    }
    if (pass.ok() && metric.ratio_of.empty() && metric.samples.size() == before) {
      job.fail(Status::broken, fmt::format("a pass gave no sample of {}", metric.name));
    }
  }
  for (const auto& [label, milestones, stages] : pass.turns) {
    outcome.turns.push_back(
        {job.scenario.name, outcome.scenario.passes, label, milestones, stages});
  }
  outcome.scenario.passes += static_cast<int>(pass.ok());
}

}  // namespace framegate
