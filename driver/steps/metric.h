#pragma once

#include <string>
#include <utility>
#include <vector>

#include "suite/step.h"

// How a suite describes a metric.

namespace framegate {

// Who gives a metric's `value`.
enum class ValueSource { page, timeline };

struct ValueKind {
  std::string name;  // `value: NAME`, or the key of `value: { NAME: ... }`
  std::string unit;
  ValueSource source;
};

// The kind of a metric's `value`.
const ValueKind& kind_of_value(const Json& value);

// `stat`, `budget` and the like, which any step that declares metrics takes.
std::vector<Field> judging_fields();

// Those, and what says how one metric of a `measure` is taken.
std::vector<Field> metric_fields();

// From a map with judging_fields(). Throws BadInput.
MetricPlan plan_metric(const std::string& name, const Json& metric, const std::string& unit);

}  // namespace framegate
