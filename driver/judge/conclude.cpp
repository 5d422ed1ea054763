#include "judge/conclude.h"

#include <algorithm>
#include <set>

#include "judge/metric.h"
#include "judge/statistics.h"

namespace framegate {
namespace {

void sort_by_plan(Results& results) {
  std::map<std::string, size_t> places;
  for (const PlannedScenario& scenario : results.plan) {
    places.emplace(scenario.name, places.size());
  }
  const auto by_scenario = [&](const auto& part) { return places[part.scenario]; };
  std::ranges::stable_sort(results.scenarios, {},
                           [&](const ScenarioResult& scenario) { return places[scenario.name]; });
  std::ranges::stable_sort(results.stills, {}, by_scenario);
  std::ranges::stable_sort(results.metrics, {}, by_scenario);
  std::ranges::stable_sort(results.turns, {}, by_scenario);
}

void conclude_stills(Results& results) {
  const std::set<std::string> disputed = disputed_goldens(results);
  for (StillResult& still : results.stills) {
    const bool updated = results.run.options.update_goldens && !still.candidate.empty() &&
                         !disputed.contains(still.golden);
    if (still.verdict == StillVerdict::same || still.verdict == StillVerdict::drifted ||
        (updated && still.verdict != StillVerdict::unsettled)) {
      still.status = Status::pass;
    } else if (still.verdict != StillVerdict::error) {
      still.status = Status::regression;
    } else if (still.status == Status::pass) {
      still.status = Status::broken;
    }
  }
}

void conclude_observed_metrics(Results& results) {
  std::map<std::string, int> planned;
  std::map<std::string, Status> statuses;
  for (const PlannedScenario& scenario : results.plan) {
    planned[scenario.name] = scenario.samples;
  }
  for (const ScenarioResult& scenario : results.scenarios) {
    statuses[scenario.name] = scenario.status;
  }
  for (MetricResult& metric : results.metrics) {
    const Status status = statuses[metric.scenario];
    if (!metric.ratio_of.empty()) {
      metric.samples.clear();
      reject_metric(metric, Status::broken, "it needs a metric that has no value");
    } else if (status != Status::pass &&
               (results.run.base || std::ssize(metric.samples) < planned[metric.scenario])) {
      reject_metric(metric, status, "its scenario failed before the last sample");
    } else {
      judge_metric(metric, results.run);
    }
  }
}

// False while a metric that it divides has no value.
bool derive_ratio(MetricResult& metric, const MetricResult& top, const MetricResult& bottom,
                  const RunInfo& run) {
  if (!top.value || !bottom.value) {
    metric.status = top.value ? bottom.status : top.status;
    return false;
  }
  if (*bottom.value == 0) {
    reject_metric(metric, Status::broken, fmt::format("it divides by {}, which is 0", bottom.name));
    return false;
  }
  metric.samples = {tidy(*top.value / *bottom.value)};
  judge_metric(metric, run);
  return metric.value.has_value();
}

void conclude_ratios(Results& results) {
  std::map<std::string, const MetricResult*> named;
  for (const MetricResult& metric : results.metrics) {
    named[metric.name] = &metric;
  }
  // A ratio may divide ratios that are declared after it.
  for (bool progress = true; progress;) {
    progress = false;
    for (MetricResult& metric : results.metrics) {
      const Strings& names = metric.ratio_of;
      if (!metric.value && names.size() == 2 && named.contains(names[0]) &&
          named.contains(names[1])) {
        progress |= derive_ratio(metric, *named[names[0]], *named[names[1]], results.run);
      }
    }
  }
}

}  // namespace

void conclude(Results& results) {
  sort_by_plan(results);
  conclude_stills(results);
  conclude_observed_metrics(results);
  conclude_ratios(results);
  const Status status = worst_status(results);
  if (status > Status::regression) {
    results.verdict = RunVerdict::broken;
  } else {
    results.verdict = status == Status::pass ? RunVerdict::pass : RunVerdict::regression;
  }
}

Status worst_status(const Results& results) {
  Status worst = Status::pass;
  const auto take = [&](const auto& parts) {
    for (const auto& part : parts) {
      worst = std::max(worst, part.status);
    }
  };
  take(results.problems);
  take(results.scenarios);
  take(results.stills);
  take(results.metrics);
  return worst;
}

Status worst_status(const Outcome& outcome, const RunInfo& run) {
  Results alone{.run = run};
  add_outcome(alone, outcome);
  std::erase_if(alone.metrics, [](const MetricResult& metric) { return !metric.ratio_of.empty(); });
  conclude(alone);
  return worst_status(alone);
}

Status exit_status(const Results& results) {
  const Status worst = worst_status(results);
  return results.run.options.advisory && worst == Status::regression ? Status::pass : worst;
}

std::set<std::string> disputed_goldens(const Results& results) {
  Labels wanted;
  std::set<std::string> disputed;
  for (const StillResult& still : results.stills) {
    if (wanted.emplace(still.golden, still.candidate_hash).first->second != still.candidate_hash) {
      disputed.insert(still.golden);
    }
  }
  return disputed;
}

RunKind kind_of(const RunOptions& options) {
  if (options.smoke) {
    return RunKind::smoke;
  }
  const bool filtered = !options.only.empty() || !options.kind.empty() || options.shard;
  return filtered ? RunKind::filtered : RunKind::full;
}

}  // namespace framegate
