#pragma once

#include "suite/step.h"

namespace framegate {

StepDefinition rounds_step();

}  // namespace framegate
