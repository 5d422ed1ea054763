#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/json.h"

// A suite that has been checked and expanded: plain data, with no mistake left that could be found
// without running. Steps and settings that only a worker reads stay JSON, templates and all.

namespace framegate {

enum class SurfaceKind { none, page, terminal };

struct StillPlan {
  std::string name;
  std::string golden;  // its file in the goldens folder, with .png or .screen; stills may share one
  std::string rule = "default";  // or "playwright", "exact"
  std::optional<double> threshold;
  std::optional<std::int64_t> max_pixels;
  std::optional<double> max_ratio;
};
FRAMEGATE_JSON(StillPlan, name, golden, rule, threshold, max_pixels, max_ratio)

// What the suite says of a metric's budget. With nothing set, the stored baseline decides.
struct BudgetPlan {
  bool none = false;
  std::optional<double> limit;
  std::optional<double> reference;  // times the suite's time_scale (times alone) and the headroom
  std::optional<double> headroom;
  std::optional<double> tolerance;  // a fraction of the stored baseline, in place of its margin
};
FRAMEGATE_JSON(BudgetPlan, none, limit, reference, headroom, tolerance)

struct MetricPlan {
  std::string name;
  std::string unit = "ms";     // or "bytes", "count", "shift", "ratio", "per_second", "number"
  std::string stat = "mean";   // or "median", "p90", "p95", "max"
  bool deterministic = false;  // the same on any machine, like a bundle's size
  bool higher_is_better = false;
  BudgetPlan budget;
  // Two other metrics, where this is the first over the second. No worker observes such a metric.
  std::vector<std::string> ratio;

  // Depends on the machine's speed.
  bool timed() const { return unit == "ms" || unit == "per_second"; }
};
FRAMEGATE_JSON(MetricPlan, name, unit, stat, deterministic, higher_is_better, budget, ratio)

// One scenario with one set of matrix values.
struct ScenarioPlan {
  std::string name;    // unique: "settings", or with a matrix "settings [dark]"
  std::string family;  // as written: "settings". A filter matches either name
  bool fixture = false;
  bool parallel = false;  // may overlap its parallel neighbours; never set where it has metrics
  int samples = 1;        // always 1 for a fixture, and for a scenario without metrics
  int warmup = 0;
  SurfaceKind surface = SurfaceKind::none;
  Json settings;  // of its browser or terminal
  Json values;    // its own vars and matrix values
  Json steps;
  std::vector<StillPlan> stills;
  std::vector<MetricPlan> metrics;
};
FRAMEGATE_JSON(ScenarioPlan, name, family, fixture, parallel, samples, warmup, surface, settings,
               values, steps, stills, metrics)

struct FenceSettings {
  std::int64_t memory = std::int64_t{4} << 30;
  int processes = 2048;
  std::string image;
  std::vector<std::string> writable;  // relative to the suite's folder; writes are thrown away
  std::vector<std::string> mounts;    // more host paths, read-only; absolute, or relative likewise
  std::vector<std::string> passed;    // variables let in from outside, the secrets among them
  std::map<std::string, std::string> env;  // variables set inside
  bool host_network = false;
};

struct PairedSettings {
  double smallest_effect = 0.03;
  std::optional<double> time_limit_ms;  // for each scenario
};

// What a worker needs of the suite before any scenario.
struct Stage {
  Json vars;
  Json services;
  Json setup;
  Json teardown;
  std::vector<std::string> secrets;  // names of variables
};
FRAMEGATE_JSON(Stage, vars, services, setup, teardown, secrets)

struct Plan {
  fs::path file;  // paths are absolute
  fs::path goldens;
  fs::path budgets;
  std::vector<fs::path> sources;  // the suite and the files that it includes
  std::string hash;               // of those
  double time_scale = 1;
  std::vector<std::string> paths;  // globs that `scope` watches; "!" excludes
  // Argument lists, run in order in the suite's folder of each tree, outside the fence.
  std::vector<std::vector<std::string>> build;
  // Some scenarios come from a file that `build` may write: load the suite again after it.
  bool reload_after_build = false;
  FenceSettings fence;
  PairedSettings against;
  Stage stage;
  std::vector<ScenarioPlan> scenarios;  // all of them, in file order
};

}  // namespace framegate
