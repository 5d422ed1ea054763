#pragma once

#include "worker/session.h"

namespace framegate {

// Answers a supervisor's requests on the standard streams, until Finish or the end of input.
void serve_supervisor(const Abilities& abilities);

}  // namespace framegate
