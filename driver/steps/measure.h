#pragma once

#include "suite/step.h"

namespace framegate {

StepDefinition measure_step();

}  // namespace framegate
