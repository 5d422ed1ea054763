#pragma once

#include <functional>

#include "supervisor/arm.h"

namespace framegate {

using JobAction = std::function<void(Job&)>;

// Visits the chosen jobs in the suite's order, and replays each other fixture that comes before
// one. Parallel neighbours are visited side by side, in the run's lanes.
void walk(Run& run, const JobFilter& chosen, const JobAction& visit, const JobAction& replay);

// Starts an arm, walks it and finishes it. Does nothing where no job is chosen.
void walk_new_arm(Run& run, const ArmSettings& settings, const JobFilter& chosen,
                  const std::function<void(Arm&, Job&)>& visit);

}  // namespace framegate
