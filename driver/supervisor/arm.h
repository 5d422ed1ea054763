#pragma once

#include <functional>

#include "supervisor/run.h"
#include "supervisor/worker_link.h"

namespace framegate {

using JobFilter = std::function<bool(const Job&)>;

// What one pass through a scenario gave, besides captures.
struct Pass {
  Done done;
  std::vector<Sample> samples;
  std::vector<Turn> turns;

  bool ok() const { return done.status == Status::pass; }
};

struct ArmSettings {
  fs::path root;
  bool is_base = false;
  bool profile = false;
};

// One tree in its fence, with its services started and `setup` done.
class Arm {
 public:
  using CaptureObserver = std::function<void(Capture)>;

  // Gets ready for the chosen jobs. Throws if it cannot.
  Arm(Run& run, ArmSettings settings, const JobFilter& chosen);
  // Where `finish` was not reached, gives `teardown` a few seconds.
  ~Arm();
  Arm(const Arm&) = delete;
  Arm& operator=(const Arm&) = delete;

  // Notes and attachments go to the job. Throws Broken only if the worker is lost.
  Pass pass(Job& job, const Assignment& assignment, const CaptureObserver& on_capture = {});

  // Runs a fixture for the state that it leaves. In the head, a new failure is the run's problem.
  bool replay(Job& fixture);

  // Until it is next asked for something.
  void pause() { link_.fence().pause(); }

  // Runs `teardown`, stops the services and keeps their logs.
  void finish();

 private:
  Done ask(const Request& request, const WorkerLink::Observer& observer);
  void observe_for_run(const Observation& observation);

  Run& run_;
  ArmSettings settings_;
  WorkerLink link_;
  std::string folder_;  // under files/
  int start_ = ++run_.starts[folder_];
  bool failed_ = false;
  bool finished_ = false;
};

// A pass that takes nothing.
Assignment bare_assignment(const Job& job);

// Adds a pass's samples and turns to its job, and fails the job where a metric has none.
void keep_samples(Job& job, const Pass& pass);

}  // namespace framegate
