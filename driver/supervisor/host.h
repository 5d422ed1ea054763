#pragma once

#include "results/results.h"

// What a run records of the machine that it is on.

namespace framegate {

Machine this_machine();

// Over the last minute.
double load_average();

// The time now, as in 2027-01-04T23:02:45Z.
std::string utc_now();

// The milliseconds that a fixed piece of work takes now. It shows when the machine's speed moves.
double time_anchor();

}  // namespace framegate
