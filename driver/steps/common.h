#pragma once

#include <vector>

#include "suite/step.h"

namespace framegate {

// Steps that mean the same on a page and on a terminal, and those that need neither.
std::vector<StepDefinition> common_steps();

// What `wait`, `expect`, `from` and `until` take.
Shape condition_shape();

}  // namespace framegate
