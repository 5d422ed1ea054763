#include "judge/metric.h"

#include <algorithm>
#include <cmath>

#include "judge/paired.h"
#include "judge/statistics.h"

namespace framegate {
namespace {

// Equality passes, also where binary fractions would tip it.
bool exceeds(const MetricResult& metric, std::optional<double> budget) {
  const double value = tidy(metric.value.value_or(0));
  return budget && (metric.higher_is_better ? value < tidy(*budget) : value > tidy(*budget));
}

std::optional<double> stricter(const MetricResult& metric, std::optional<double> a,
                               std::optional<double> b) {
  if (a && b) {
    return metric.higher_is_better ? std::max(a, b) : std::min(a, b);
  }
  return a ? a : b;
}

std::optional<double> reference_budget(const MetricResult& metric) {
  const BudgetRule& rule = metric.rule;
  if (!rule.reference) {
    return std::nullopt;
  }
  const double headroom = rule.headroom.value_or(1);
  return *rule.reference * rule.scale * (metric.higher_is_better ? 1 / headroom : headroom);
}

bool needs_baseline(const BudgetRule& rule) {
  return !rule.none && (rule.tolerance || (!rule.limit && !rule.reference));
}

std::optional<double> baseline_budget(const MetricResult& metric) {
  const BudgetRule& rule = metric.rule;
  if (!needs_baseline(rule) || !rule.baseline) {
    return std::nullopt;
  }
  const double margin = rule.tolerance ? *rule.baseline * *rule.tolerance : rule.margin.value_or(0);
  return std::max(*rule.baseline + (metric.higher_is_better ? -margin : margin), 0.0) * rule.scale;
}

void decide(MetricResult& metric, MetricVerdict verdict, bool fails, const char* message = "") {
  metric.verdict = verdict;
  metric.status = fails ? Status::regression : Status::pass;
  metric.message = message;
}

// At a smoke run's tiny size, only a ceiling that holds on any machine still means something.
bool judged_in_smoke(const MetricResult& metric) {
  return !metric.timed() && metric.ratio_of.empty() && !metric.higher_is_better && metric.budget &&
         (metric.deterministic || metric.rule.limit);
}

void judge_value(MetricResult& metric, const RunInfo& run) {
  using enum MetricVerdict;
  const auto paired_is = [&](PairedVerdict verdict) {
    return metric.paired && metric.paired->verdict == verdict;
  };
  if (run.kind == RunKind::calibration || (run.options.smoke && !judged_in_smoke(metric))) {
    metric.budget.reset();
    decide(metric, unbudgeted, false, "not judged in this kind of run");
  } else if (exceeds(metric, metric.rule.limit)) {
    decide(metric, over, true, "past its fixed limit");
  } else if (paired_is(PairedVerdict::slower)) {
    decide(metric, over, true, "slower than the base");
  } else if (paired_is(PairedVerdict::same) || paired_is(PairedVerdict::faster)) {
    decide(metric, within, false);
  } else if (exceeds(metric, reference_budget(metric))) {
    decide(metric, over, true, "past its reference budget");
  } else if (exceeds(metric, baseline_budget(metric))) {
    decide(metric, over, !run.options.record, "past its stored budget");
  } else if (metric.paired && !metric.budget) {
    decide(metric, unbudgeted, false, "passes: the base gave no verdict, and it has no budget");
  } else if (!metric.paired && needs_baseline(metric.rule) && !metric.rule.baseline) {
    decide(metric, unbudgeted, !run.options.record,
           "it has no baseline: record one, or give it a limit or `budget: none`");
  } else {
    decide(metric, metric.budget ? within : unbudgeted, false);
  }
}

bool all_sound(const std::vector<double>& samples) {
  constexpr double largest = 1e100;  // leaves room to sum their squares
  return !samples.empty() && std::ranges::all_of(samples, [](double sample) {
    return sample >= 0 && sample <= largest;
  });
}

}  // namespace

MetricResult blank_metric(const MetricPlan& plan, const std::string& scenario,
                          const Baselines& baselines, double time_scale) {
  MetricResult metric{.name = plan.name,
                      .unit = plan.unit,
                      .scenario = scenario,
                      .stat = plan.stat,
                      .deterministic = plan.deterministic,
                      .higher_is_better = plan.higher_is_better,
                      .ratio_of = plan.ratio,
                      .rule = {.none = plan.budget.none,
                               .limit = plan.budget.limit,
                               .reference = plan.budget.reference,
                               .headroom = plan.budget.headroom,
                               .tolerance = plan.budget.tolerance,
                               .scale = plan.unit == "ms" ? time_scale : 1}};
  // A recorded maximum is no baseline for a median.
  if (const auto stored = baselines.find(plan.name);
      stored != baselines.end() && stored->second.unit.value_or(plan.unit) == plan.unit &&
      stored->second.stat.value_or(plan.stat) == plan.stat) {
    metric.rule.baseline = stored->second.baseline;
    metric.rule.margin = stored->second.margin;
    metric.rule.renderer = stored->second.renderer;
  }
  return metric;
}

void judge_metric(MetricResult& metric, const RunInfo& run) {
  const auto sound = [](const Block& block) {
    return all_sound(block.head) && all_sound(block.base);
  };
  if (!all_sound(metric.samples) ||
      (metric.paired && !std::ranges::all_of(metric.paired->blocks, sound))) {
    reject_metric(metric, Status::broken, "a sample is missing, negative or not finite");
    return;
  }
  metric.summary = summarise(metric.samples);
  metric.value = statistic(*metric.summary, metric.stat);
  metric.budget = stricter(metric, metric.rule.limit,
                           stricter(metric, reference_budget(metric), baseline_budget(metric)));
  if (metric.budget) {
    metric.budget = tidy(*metric.budget);
  }
  if (metric.paired && run.base) {
    compare_arms(*metric.paired, paired_test(*run.base, metric));
  } else {
    metric.paired.reset();
  }
  judge_value(metric, run);
}

void reject_metric(MetricResult& metric, Status status, std::string message) {
  metric.verdict = MetricVerdict::error;
  metric.status = status;
  metric.message = std::move(message);
  metric.value.reset();
  metric.budget.reset();
  metric.summary.reset();
  metric.paired.reset();
}

}  // namespace framegate
