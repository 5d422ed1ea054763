#pragma once

#include <vector>

#include "suite/step.h"

namespace framegate {

// `connect`, `send`, `await` and `disconnect`.
std::vector<StepDefinition> socket_steps();

}  // namespace framegate
