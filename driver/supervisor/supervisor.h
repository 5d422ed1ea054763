#pragma once

#include <functional>

#include "fence/fence.h"
#include "results/folder.h"
#include "suite/step.h"

namespace framegate {

struct RunSettings {
  fs::path suite;  // empty for framegate.yaml, or for the suite of the run being resumed
  fs::path out;
  fs::path resume;
  RunOptions options;
  std::string against;  // a folder or a git ref
  bool against_on_drift = false;
  bool calibrate = false;
  bool build = true;
  int jobs = 0;  // 0 for one on each core
  std::string chromium;
  FenceKind fence = FenceKind::automatic;
};

struct Progress {
  std::function<void(const std::string& text)> say;
  std::function<void(const ScenarioResult& scenario, Status status)> scenario_ended;
};

// Runs a suite and judges it. The run folder then holds all but the reports. Throws where the run
// cannot begin; from then on, whatever goes wrong is part of the results.
RunFolder supervise(const RunSettings& settings, const Language& language,
                    const Progress& progress);

}  // namespace framegate
