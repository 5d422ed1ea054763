#pragma once

#include <vector>

#include "suite/step.h"

namespace framegate {

// Steps that act on one element.
std::vector<StepDefinition> element_steps();

// Steps that act on the page, its network or its context.
std::vector<StepDefinition> page_steps();

}  // namespace framegate
