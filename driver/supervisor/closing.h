#pragma once

#include "supervisor/run.h"

namespace framegate {

// Gathers the jobs into the results, also those that never ended, and judges the whole.
void close_run(Run& run);

}  // namespace framegate
