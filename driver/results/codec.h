#pragma once

#include "base/json.h"
#include "results/results.h"

namespace framegate {

Json encode(const Results& results);
Json encode(const Outcome& outcome);

// Read what they can, and add each unknown key, missing key and wrong type to `mistakes`.
void decode(const Json& json, Results& results, Strings& mistakes);
void decode(const Json& json, Outcome& outcome, Strings& mistakes);

// JSON Schema of results.json.
Json results_schema();

}  // namespace framegate
