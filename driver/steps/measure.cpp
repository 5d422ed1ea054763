#include "steps/measure.h"

#include <algorithm>
#include <cmath>

#include "steps/figures.h"
#include "steps/file_sizes.h"
#include "steps/metric.h"
#include "steps/page_surface.h"
#include "worker/session.h"

namespace framegate {
namespace {

// The step's metrics by name. What stands beside `metrics` holds for each of them.
Json metrics_of(const Json& args) {
  Json shared = args;
  for (const char* key : {"name", "do", "metrics"}) {
    shared.erase(key);
  }
  if (!args.contains("metrics")) {
    return {{args.at("name"), shared}};
  }
  Json metrics = Json::object();
  for (const auto& [name, own] : args.at("metrics").items()) {
    metrics[name] = shared;
    metrics[name].update(own);
  }
  return metrics;
}

// Whether its value comes from a command or a response.
bool is_figure(const Json& metric) {
  return metric.contains("value") &&
         kind_of_value(metric.at("value")).source == ValueSource::timeline;
}

void check_metric(const std::string& name, const Json& metric, const Json& steps,
                  SurfaceKind surface) {
  const auto has = [&](const char* key) { return metric.contains(key); };
  const bool timeline = has("from") || has("until") || has("value");
  if (static_cast<int>(has("files")) + static_cast<int>(has("ratio")) + static_cast<int>(timeline) >
      1) {
    throw BadInput("'{}' has one source: `files`, `ratio`, or `from`, `until` and `value`", name);
  }
  if (has("gzip") && !has("files")) {
    throw BadInput("`gzip` goes with `files`");
  }
  if (has("ratio") && metric.at("ratio").size() != 2) {
    throw BadInput("`ratio` takes the names of two metrics");
  }
  if ((has("from") || has("until")) && surface == SurfaceKind::none) {
    throw BadInput("`from` and `until` need a scenario with `browser` or `terminal`");
  }
  if (has("value") && kind_of_value(metric.at("value")).source == ValueSource::page &&
      surface != SurfaceKind::page) {
    throw BadInput("the value of '{}' needs a scenario with `browser`", name);
  }
  const bool is_time = !has("files") && !has("ratio") && !has("value");
  if (is_figure(metric) && steps.empty()) {
    throw BadInput("the value of '{}' comes from a command or a request: add `do`", name);
  }
  if (is_time && steps.empty() && !(has("from") && has("until"))) {
    throw BadInput("'{}' has nothing to time: add `do`", name);
  }
  if (is_time && !has("until") && !steps.empty() && steps.back().at("input")) {
    throw BadInput("'{}' needs `until`: what shows that the input has had its effect", name);
  }
}

std::string unit_of(const std::string& name, const Json& metric) {
  if (metric.contains("value")) {
    // Where only the app knows what its figure is, the metric's name usually tells.
    const std::string& unit = kind_of_value(metric.at("value")).unit;
    if (unit == "number" && (name.ends_with("_ms") || name.ends_with("_bytes"))) {
      return name.substr(name.rfind('_') + 1);
    }
    return unit;
  }
  if (metric.contains("ratio")) {
    return "ratio";
  }
  return metric.contains("files") ? "bytes" : "ms";
}

void declare_metrics(const Json& args, Declarations& declared) {
  const Json metrics = metrics_of(args);
  for (const auto& [name, metric] : metrics.items()) {
    check_metric(name, metric, args.value("do", Json::array()), declared.surface);
    MetricPlan plan = plan_metric(name, metric, unit_of(name, metric));
    plan.deterministic = metric.contains("files");
    plan.ratio = metric.value("ratio", plan.ratio);
    declared.metrics.push_back(plan);
  }
}

// Sets the session's timeline for as long as it lives.
class Recording {
 public:
  Recording(Session& session, Timeline& timeline)
      : session_(session), outer_(std::exchange(session.timeline, &timeline)) {}
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { session_.timeline = outer_; }

 private:
  Session& session_;
  Timeline* outer_;
};

class Measurement {
 public:
  explicit Measurement(const StepCall& call) : call_(call), metrics_(metrics_of(call.args)) {}

  void take() {
    for (const Json& metric : metrics_) {
      if (is_figure(metric)) {
        timeline_.wanted.insert(figure_needed(metric.at("value")));
      }
    }
    quiet_browsers(call_.session.workplace(), call_.deadline);
    const std::vector<Probe> probes = surface_probes();
    const std::unique_ptr<Watch> watch =
        probes.empty() ? nullptr : call_.session.surface().watch(probes, call_.deadline);
    {
      const Recording recording(call_.session, timeline_);
      const Instant began = Clock::now();
      call_.run(call_.args.value("do", Json::array()));
      timeline_.finished = timeline_.finished.value_or(Clock::now());
      timeline_.started = timeline_.started.value_or(began);
    }
    const std::vector<Reading> readings =
        watch ? watch->finish(Deadline::after(call_.timeout)) : std::vector<Reading>();
    for (size_t at = 0; at < readings.size(); ++at) {
      readings_[probes[at].metric] = readings[at];
    }
    for (const auto& [name, metric] : metrics_.items()) {
      if (call_.session.assignment().take_metrics && !metric.contains("ratio")) {
        const double value = value_of(name, metric);
        if (!std::isfinite(value) || value < 0) {
          throw Broken("'{}' came out as {}, and a sample is never negative", name, value);
        }
        call_.session.observe(Sample{name, value, readings_[name].parts});
      }
    }
  }

 private:
  std::vector<Probe> surface_probes() const {
    std::vector<Probe> probes;
    for (const auto& [name, metric] : metrics_.items()) {
      const Json value = metric.value("value", Json());
      const bool page_value = !value.is_null() && kind_of_value(value).source == ValueSource::page;
      if (page_value || metric.contains("from") || metric.contains("until")) {
        probes.push_back({name, metric.value("from", Json()), metric.value("until", Json()),
                          page_value ? value : Json(), !call_.args.value("do", Json()).empty()});
      }
    }
    return probes;
  }

  double value_of(const std::string& name, const Json& metric) {
    if (metric.contains("files")) {
      return static_cast<double>(total_size(call_.session.workplace().start.root,
                                            metric.at("files"), metric.value("gzip", false)));
    }
    const Reading& reading = readings_[name];
    if (reading.value) {
      return *reading.value;
    }
    const Instant from = reading.from.value_or(timeline_.started.value_or(Instant()));
    const Instant until = reading.until.value_or(timeline_.finished.value_or(Instant()));
    if (until < from) {
      throw Broken("the `until` of '{}' came {:.1f} ms before its start", name,
                   to_ms(from - until));
    }
    return is_figure(metric) ? read_figure(metric.at("value"), timeline_, until - from,
                                           call_.session.workplace().start.root)
                             : to_ms(until - from);
  }

  const StepCall& call_;
  Json metrics_;
  Timeline timeline_;
  std::map<std::string, Reading> readings_;
};

}  // namespace

StepDefinition measure_step() {
  using namespace shape;
  const Shape own = map({
      {"name", text(), "Of the one metric, in the short form"},
      {"do", steps(), "What to measure. The metrics are armed before it begins"},
      {"metrics",
       dict(named("metric",
                  []() -> const Shape& {
                    static const Shape metric = map(metric_fields());
                    return metric;
                  })),
       "Several metrics on one timeline. The keys beside it hold for each"},
  });
  return {.name = "measure",
          .help = "Take one sample of one or more metrics",
          .shape = own.with(metric_fields()).checked(one_of({"name", "metrics"})),
          .run = [](const StepCall& call) { Measurement(call).take(); },
          .declare = declare_metrics,
          .role = StepDefinition::Role::observation};
}

}  // namespace framegate
