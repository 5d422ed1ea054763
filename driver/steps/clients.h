#pragma once

#include <vector>

#include "suite/step.h"

namespace framegate {

// HTTP and WebSocket steps, background clients and rounds.
std::vector<StepDefinition> client_steps();

// Throws BadInput if steps that run side by side, anywhere in `part`, take a still or a sample.
void refuse_observing(const Json& part);

}  // namespace framegate
