#pragma once

#include <optional>

#include "judge/baselines.h"
#include "plan/plan.h"
#include "results/results.h"

namespace framegate {

// A metric before its first sample, with all that will decide its budget.
MetricResult blank_metric(const MetricPlan& plan, const std::string& scenario,
                          const Baselines& baselines, double time_scale);

// Fills in all that follows from the samples and the rule.
void judge_metric(MetricResult& metric, const RunInfo& run);

// Gives the verdict `error`, and takes away all figures but the samples.
void reject_metric(MetricResult& metric, Status status, std::string message);

}  // namespace framegate
