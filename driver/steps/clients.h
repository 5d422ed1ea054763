#pragma once

#include <vector>

#include "suite/step.h"

namespace framegate {

// HTTP and WebSocket steps, background clients and rounds.
std::vector<StepDefinition> client_steps();

}  // namespace framegate
