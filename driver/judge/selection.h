#pragma once

#include <vector>

#include "plan/plan.h"
#include "results/results.h"

namespace framegate {

// Why a part of the plan was not run.
inline constexpr const char* excluded_by_only = "--only";
inline constexpr const char* excluded_by_kind = "--kind";
inline constexpr const char* excluded_by_shard = "--shard";
inline constexpr const char* excluded_by_smoke = "--smoke";

// What to run of each scenario, in the plan's order, under --only, --kind and --samples. It adds
// the fixtures that the chosen ones come after, and the scenarios whose metrics they divide.
// Throws BadInput where a filter matches nothing.
std::vector<PlannedScenario> select_scenarios(const Plan& plan, const RunOptions& options);

// Leaves the selected scenarios of one shard. Every shard reaches the same split by itself.
void keep_shard(std::vector<PlannedScenario>& selection, const Plan& plan, Shard shard);

// Leaves out the stills that `smoke` vars may alter: their goldens show the full size.
void exclude_shrunken_stills(std::vector<PlannedScenario>& selection, const Plan& smoke,
                             const Plan& full);

// Whether a worker observes it, and it depends on the machine's speed.
bool is_clocked(const MetricPlan& metric);

// Whether the scenario is run for such a metric.
bool is_timed(const ScenarioPlan& scenario, const PlannedScenario& planned);

bool takes_stills(const PlannedScenario& planned);
bool takes_metrics(const PlannedScenario& planned);

}  // namespace framegate
