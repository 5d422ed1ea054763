#pragma once

#include "suite/step.h"

namespace framegate {

StepDefinition background_step();

}  // namespace framegate
