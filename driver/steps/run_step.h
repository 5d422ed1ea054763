#pragma once

#include "suite/step.h"

namespace framegate {

StepDefinition run_step();

}  // namespace framegate
