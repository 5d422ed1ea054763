#pragma once

#include "base/json.h"
#include "results/results.h"

namespace framegate {

// What a person has to look at: failures in the order of the text reports, then candidates that
// failed nothing. Stills that changed in the same way are one entry.
Json review_list(const Results& results);

// Each still and metric that `approve` would take, with the argument that picks it and no other.
Json approvals(const Results& results);

}  // namespace framegate
