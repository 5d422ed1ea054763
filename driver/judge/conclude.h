#pragma once

#include <set>

#include "results/results.h"

namespace framegate {

// Puts the results in the order of their plan, and derives all that can be derived: ratio
// metrics, summaries, statuses, verdicts. `run`, `merge` and `check` all judge through this.
void conclude(Results& results);

// The highest status of any part.
Status worst_status(const Results& results);

// Of one scenario, before the rest of its run is known.
Status worst_status(const Outcome& outcome, const RunInfo& run);

// The run's worst status, but that an advisory run's regressions pass.
Status exit_status(const Results& results);

// Those that are shared by stills which do not look alike. No candidate mends such a golden.
std::set<std::string> disputed_goldens(const Results& results);

RunKind kind_of(const RunOptions& options);

}  // namespace framegate
