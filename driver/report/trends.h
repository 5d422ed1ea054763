#pragma once

#include "base/json.h"
#include "report/html.h"

namespace framegate {

// When its first segment began, in a form that sorts.
std::string start_of(const RunInfo& run);

// What changed around the app from one run to the next: renderer, machine, suite, workload.
Strings what_moved(const RunInfo& before, const RunInfo& after);

// Each run, and each metric's figures from run to run.
Json trends(const std::vector<TrendRun>& history);

// Each figure that is the same on any machine, and yet differs between runs of one commit.
Strings disagreements(const std::vector<RunFolder>& runs);

}  // namespace framegate
