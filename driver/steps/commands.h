#pragma once

#include <vector>

#include "suite/step.h"

namespace framegate {

// `run` and `prepare`.
std::vector<StepDefinition> command_steps();

}  // namespace framegate
