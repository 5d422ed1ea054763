#include <algorithm>

#include "base/text.h"
#include "judge/statistics.h"
#include "review/check.h"

namespace framegate {
namespace {

std::string anchor_trouble(const RunInfo& run) {
  constexpr double most_drift = 0.15;
  std::vector<double> times;
  for (const Segment& segment : run.segments) {
    times.insert(times.end(), segment.anchor_ms.begin(), segment.anchor_ms.end());
  }
  if (times.size() < 2) {
    return "the anchor was not timed";
  }
  const Summary summary = summarise(times);
  if (summary.min > 0 && summary.p90 <= summary.min * (1 + most_drift)) {
    return "";
  }
  return fmt::format(
      "the anchor is not stable: it took from {:.2f} to {:.2f} ms, more than {:.0f}% apart. Run on "
      "a quiet machine",
      summary.min, summary.p90, most_drift * 100);
}

}  // namespace

Strings unpublishable(const Results& results) {
  const RunInfo& run = results.run;
  Strings lacks;
  if (run.kind != RunKind::full) {
    lacks.push_back(
        fmt::format("it is a {} run, not a full and unfiltered one", name_of(run.kind)));
  }
  if (run.options.samples || !run.options.vars.empty()) {
    lacks.emplace_back("--samples or --var changed the suite's workload");
  }
  if (results.verdict == RunVerdict::broken ||
      std::ranges::count(results.stills, StillVerdict::error, &StillResult::verdict) > 0 ||
      std::ranges::count(results.metrics, MetricVerdict::error, &MetricResult::verdict) > 0) {
    lacks.emplace_back("it has a gap: a scenario, still or metric gave no result");
  }
  Strings uncalibrated;
  for (const MetricResult& metric : results.metrics) {
    if (metric.timed() && !metric.noise) {
      uncalibrated.push_back(metric.name);
    }
  }
  if (std::ranges::any_of(results.metrics, &MetricResult::timed)) {
    lacks.push_back(anchor_trouble(run));
  }
  if (!uncalibrated.empty()) {
    lacks.push_back(fmt::format("it has no noise floor for {}. Run `framegate calibrate` first",
                                shorten(join(uncalibrated, ", "))));
  }
  if (run.commit.empty() || run.commit.ends_with("-dirty")) {
    lacks.push_back(fmt::format("it is not of a clean commit ({})",
                                run.commit.empty() ? "outside git" : run.commit));
  }
  std::erase(lacks, "");
  return lacks;
}

}  // namespace framegate
