#include "steps/metric.h"

#include <algorithm>

#include "base/error.h"
#include "steps/common.h"
#include "steps/page_shapes.h"

namespace framegate {
namespace {

using namespace shape;

const std::vector<ValueKind>& named_values() {
  static const std::vector<ValueKind> kinds = {
      {"layout_shift", "shift", ValueSource::page},
      {"long_tasks", "tasks", ValueSource::page},
      {"long_task_time", "ms", ValueSource::page},
      {"largest_paint", "ms", ValueSource::page},
      {"dom_nodes", "count", ValueSource::page},
      {"bytes_transferred", "bytes", ValueSource::page},
      {"js_heap", "bytes", ValueSource::page},
      {"cpu_time", "ms", ValueSource::timeline},
      {"peak_rss", "bytes", ValueSource::timeline},
      {"tree_rss", "bytes", ValueSource::timeline},
      {"first_byte", "ms", ValueSource::timeline},
      {"response_bytes", "bytes", ValueSource::timeline},
  };
  return kinds;
}

Shape work_shape() {
  return map({{"count", between(0, 1e15), "This many items"},
              {"file", text(), "The bytes of this file"},
              {"json", text(), "The count at this path of the program's own figures"}})
      .shorthand("count")
      .checked(one_of({"count", "file", "json"}));
}

// The values that take an argument.
const std::vector<std::pair<ValueKind, Field>>& keyed_values() {
  static const std::vector<std::pair<ValueKind, Field>> kinds = {
      {{"js", "number", ValueSource::page}, {"js", script(), "A number that the page computes"}},
      {{"measure", "ms", ValueSource::page},
       {"measure", text(), "The duration of the last `performance.measure` of this name"}},
      {{"json", "number", ValueSource::timeline},
       {"json", text(), "A path to a number in the JSON of a command's output or of a response"}},
      {{"throughput", "per_second", ValueSource::timeline},
       {"throughput", work_shape(), "This much work, for each second that it took"}},
  };
  return kinds;
}

Shape value_shape() {
  std::vector<std::string> names;
  std::ranges::transform(named_values(), std::back_inserter(names), &ValueKind::name);
  std::vector<std::string> keys;
  std::vector<Field> fields;
  for (const auto& [kind, field] : keyed_values()) {
    keys.push_back(kind.name);
    fields.push_back(field);
  }
  return either({choice(names), map(fields).checked(one_of(keys))});
}

Shape budget_shape() {
  const auto check = [](const Json& budget) {
    one_of({"limit", "reference", "tolerance"})(budget);
    if (budget.contains("headroom") && !budget.contains("reference")) {
      throw BadInput("`headroom` goes with `reference`");
    }
  };
  constexpr double most = 1e15;
  return either(
      {choice({"none"}),
       map({{"limit", between(0, most), "A fixed bound"},
            {"reference", between(0, most), "The expected figure; `time_scale` scales a time"},
            {"headroom", between(1, 1000), "Multiplies the reference"},
            {"tolerance", fraction(), "Of the stored baseline, in place of its margin"}})
           .checked(check)});
}

}  // namespace

const ValueKind& kind_of_value(const Json& value) {
  for (const auto& [kind, field] : keyed_values()) {
    if (value.contains(kind.name)) {
      return kind;
    }
  }
  const auto named = std::ranges::find(named_values(), plain_text(value), &ValueKind::name);
  if (named == named_values().end()) {
    throw BadInput("a metric's `value` is chosen before the run, by vars and matrix values alone");
  }
  return *named;
}

std::vector<Field> judging_fields() {
  return {
      {"stat", choice({"mean", "median", "p90", "p95", "max"}),
       "What is judged: the mean, if unsaid"},
      {"budget", budget_shape(), "In place of the stored baseline and margin"},
      {"unit", choice({"ms", "bytes", "count", "shift", "ratio", "per_second", "number"}),
       "Of a figure that the page or the program reports"},
      {"better", choice({"lower", "higher"}), "`lower`, if unsaid, but `higher` for a rate"},
  };
}

std::vector<Field> metric_fields() {
  const Shape mark = by_surface(named("page mark", page_mark), condition_shape());
  std::vector<Field> fields = {
      {"from", mark, "Starts the clock: the first input event of `do`, if unsaid"},
      {"until", mark, "Stops the clock, or reads the value: the end of `do`, if unsaid"},
      {"value", value_shape(), "A figure to read, in place of a time"},
      {"files", list(text()),
       "Globs, from `root`: the metric is these files' size. Each must match a file"},
      {"gzip", boolean(), "Count each file gzipped alone, at level 9"},
      {"ratio", list(text()), "Two other metrics: the first over the second"},
  };
  std::ranges::move(judging_fields(), std::back_inserter(fields));
  return fields;
}

MetricPlan plan_metric(const std::string& name, const Json& metric, const std::string& unit) {
  if (name.empty() || name.find("${{") != std::string::npos) {
    throw BadInput("a metric is named before the run, from vars and matrix values alone");
  }
  MetricPlan plan{
      .name = name, .unit = metric.value("unit", unit), .stat = metric.value("stat", "mean")};
  plan.higher_is_better =
      metric.value("better", plan.unit == "per_second" ? "higher" : "") == "higher";
  const Json budget = metric.value("budget", Json::object());
  plan.budget.none = budget.is_string();
  for (const auto& [key, member] : {std::pair("limit", &BudgetPlan::limit),
                                    {"reference", &BudgetPlan::reference},
                                    {"headroom", &BudgetPlan::headroom},
                                    {"tolerance", &BudgetPlan::tolerance}}) {
    if (budget.contains(key)) {
      plan.budget.*member = budget.at(key).get<double>();
    }
  }
  return plan;
}

}  // namespace framegate
