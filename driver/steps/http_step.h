#pragma once

#include "suite/step.h"

namespace framegate {

StepDefinition http_step();

}  // namespace framegate
