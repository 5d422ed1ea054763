#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/results.h"

// What every text report says, as plain text. Each writer escapes it for its own format.

namespace framegate {

// "12.3 ms", "48,120 B", or "-" for none.
std::string figure(std::optional<double> value, const std::string& unit);

// "11% slower (8% to 14%)", "same (-1% to 2%)", "new".
std::string describe_paired(const MetricResult& metric);

// "pass: 40 stills same; 9 metrics within"
std::string headline(const Results& results);

// How the renderer differs from the one behind the rejected goldens and failed baselines, if so.
Strings renderer_notices(const Results& results);

// What a still or a metric showed, in one or more lines.
std::string details(const StillResult& still);
std::string details(const MetricResult& metric);

struct Failure {
  std::string title;
  std::string text;
  Status status = Status::regression;
  Strings files;
  const StillResult* still = nullptr;  // what failed, in the results
  const MetricResult* metric = nullptr;
};

// Each cause once: what failed only because its scenario or the run did is left out.
std::vector<Failure> failures(const Results& results);

// Whether it failed for want of a baseline that `approve --budgets` would record.
bool wants_baseline(const MetricResult& metric);

// The heading, and a row for each metric. Columns that no metric fills are left out.
std::vector<Strings> metric_table(const Results& results);

// Valid UTF-8, with no control character but the line break.
std::string printable(std::string_view text);

}  // namespace framegate
