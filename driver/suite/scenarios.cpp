#include "suite/scenarios.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "suite/fill.h"
#include "suite/layout.h"

namespace framegate {
namespace {

constexpr int usual_samples = 5;
constexpr size_t max_scenarios = 50'000;

// Names that must differ by more than letter case, since they become file names.
class UniqueNames {
 public:
  UniqueNames(std::string what, Mistakes& mistakes) : what_(std::move(what)), mistakes_(mistakes) {}

  void add(const std::string& name, const Place& place, bool may_repeat = false) {
    const auto [known, added] = names_.emplace(lower_case(name), std::pair(name, place));
    const auto& [first_name, first_place] = known->second;
    if (added || (may_repeat && first_name == name)) {
      return;
    }
    const bool same_line = first_place.describe() == place.describe();
    mistakes_.add(place, same_line ? fmt::format("the {} '{}' comes up more than once: put a "
                                                 "matrix or flow value in its name",
                                                 what_, name)
                                   : fmt::format("the {} '{}' collides with '{}' at {}", what_,
                                                 name, first_name, first_place.describe()));
  }

 private:
  std::string what_;
  Mistakes& mistakes_;
  std::map<std::string, std::pair<std::string, Place>> names_;
};

class ScenarioReader {
 public:
  ScenarioReader(SuiteContext& suite, Scope& scope, const ScenarioOptions& options)
      : suite_(suite), shared_(scope), options_(options), shape_(scenario_shape(suite.language)) {}

  // The keys that hold no steps and no templates of the run.
  Shape settings_shape() const {
    Shape settings = shape_;
    for (Field& field : settings.fields) {
      if (is_read_apart(field.name)) {
        field.shape = shape::any();
      }
    }
    return settings;
  }

  ScenarioPlan read(const NodePtr& node, const Combination& combination) {
    ScenarioPlan plan{.surface = surface_of(*node), .values = combination.values};
    Scope scope(pass_values(), &shared_);
    define_values(combination.values, scope);
    Reader reader(suite_, scope, plan.surface);
    plan.values.update(reader.read_values(node->get("vars")));
    read_smoke(node->get("smoke"), scope, plan);

    const Json settings = reader.read_now(settings_, without_parts_read_apart(node));
    if (plan.surface != SurfaceKind::none) {
      const std::string key = plan.surface == SurfaceKind::page ? "browser" : "terminal";
      const Shape& shape = shape_.field(key)->shape.on(plan.surface);
      const NodePtr defaults = options_.defaults ? options_.defaults->get(key) : nullptr;
      plan.settings = reader.read(shape, with_defaults(shape, node->get(key), defaults));
    }
    if (const NodePtr steps = node->get("steps")) {
      plan.steps = reader.read(shape::steps(), steps);
      if (plan.steps.empty()) {
        suite_.mistakes.add(steps->place, "a scenario needs at least one step");
      }
    }
    take_declarations(reader, plan);
    if (!settings.is_null()) {
      apply_settings(settings, *node, combination, plan);
    }
    // Only a fixture is sure to have run, whatever the filters.
    for (const std::string& name : plan.fixture || settings.is_null() ? reader.saved : no_names_) {
      shared_.set(name, Scope::later());
    }
    check_login(plan, scope, node->place);
    if (plan.fixture) {
      std::ranges::copy(reader.logins, std::back_inserter(logins_));
    }
    return plan;
  }

  void check_ratios() {
    const std::set<std::string> known(measured_.begin(), measured_.end());
    std::set<std::string> places;  // one mistake for a whole matrix, since a suggestion takes time
    for (const auto& [place, parts] : ratios_) {
      for (const std::string& part : parts) {
        if (!known.contains(part) && places.insert(place.describe()).second) {
          suite_.mistakes.add(place, fmt::format("there is no measured metric '{}'.{}", part,
                                                 suggestion(part, measured_)));
        }
      }
    }
  }

 private:
  static bool is_read_apart(const std::string& key) {
    static const std::set<std::string> keys = {"browser", "terminal", "steps", "matrix",
                                               "exclude", "vars",     "smoke"};
    return keys.contains(key);
  }

  static NodePtr without_parts_read_apart(const NodePtr& node) {
    Node rest = *node;
    for (Node::Entry& entry : rest.entries) {
      if (is_read_apart(entry.key)) {
        entry.value = scalar_node(entry.place, "");
      }
    }
    return std::make_shared<Node>(rest);
  }

  void check_login(const ScenarioPlan& plan, const Scope& scope, const Place& place) {
    if (suite_.mistakes.count() > 0 || !plan.settings.contains("login")) {
      return;
    }
    const std::string name = fill(shape::text(), plan.settings.at("login"), scope);
    if (std::ranges::count(logins_, name) == 0) {
      suite_.mistakes.add(place, fmt::format("no fixture before this has `save_login: {}`.{}", name,
                                             suggestion(name, logins_)));
    }
  }

  SurfaceKind surface_of(const Node& node) {
    const Node::Entry* terminal = node.entry("terminal");
    if (node.get("browser") && terminal != nullptr) {
      suite_.mistakes.add(terminal->place, "a scenario has a browser or a terminal, not both");
    }
    if (node.get("browser")) {
      return SurfaceKind::page;
    }
    return terminal != nullptr ? SurfaceKind::terminal : SurfaceKind::none;
  }

  void read_smoke(const NodePtr& node, Scope& scope, ScenarioPlan& plan) {
    for (const Node::Entry& entry : node ? node->entries : std::vector<Node::Entry>()) {
      if (scope.find(entry.key) == nullptr) {
        suite_.mistakes.add(entry.place, fmt::format("there is no var '{}'.{}", entry.key,
                                                     suggestion(entry.key, scope.names())));
      }
    }
    Scope unused(Json::object(), &scope);
    const Json values = Reader(suite_, unused).read_values(node);
    if (options_.smoke) {
      plan.values.update(values);
      define_values(plan.values, scope);
    }
  }

  void take_declarations(const Reader& reader, ScenarioPlan& plan) {
    for (const auto& [place, still] : reader.stills) {
      const size_t mistakes_before = suite_.mistakes.count();
      stills_.add(still.name, place);
      if (suite_.mistakes.count() == mistakes_before) {
        goldens_.add(still.golden, place, true);
      }
      plan.stills.push_back(still);
    }
    for (const auto& [place, metric] : reader.metrics) {
      metrics_.add(metric.name, place);
      if (metric.ratio.empty()) {
        measured_.push_back(metric.name);
      } else {
        ratios_.emplace_back(place, metric.ratio);
      }
      plan.metrics.push_back(metric);
    }
  }

  void apply_settings(const Json& settings, const Node& node, const Combination& combination,
                      ScenarioPlan& plan) {
    const Node& name = *node.get("name");
    plan.family = settings.at("name");
    const bool names_itself = combination.label.empty() || plan.family != name.text;
    plan.name = names_itself && !names_.contains(plan.family)
                    ? plan.family
                    : fmt::format("{} [{}]", plan.family, combination.label);
    names_.insert(plan.family);
    scenarios_.add(combination.label.empty() ? plan.family : plan.name, name.place);
    plan.name = combination.label.empty() ? plan.family : plan.name;

    plan.fixture = settings.at("fixture");
    plan.parallel =
        settings.value("parallel", options_.parallel) && !plan.fixture && plan.metrics.empty();
    if (plan.fixture && (settings.value("samples", 1) > 1 || settings.at("warmup") > 0)) {
      suite_.mistakes.add(name.place, "a fixture runs once, so it takes no samples or warm-up");
    }
    if (!plan.fixture && !plan.metrics.empty()) {
      const bool varies = !std::ranges::all_of(plan.metrics, &MetricPlan::deterministic);
      plan.samples = settings.value("samples", varies ? default_samples() : 1);
      plan.warmup = settings.at("warmup");
    }
  }

  int default_samples() {
    const NodePtr node = options_.defaults ? options_.defaults->get("samples") : nullptr;
    const Json samples = node ? Reader(suite_, shared_).read_now(shape::integer(), node) : Json();
    return samples.is_null() ? usual_samples : samples.get<int>();
  }

  SuiteContext& suite_;
  Scope& shared_;
  const ScenarioOptions& options_;
  Shape shape_;
  Shape settings_ = settings_shape();
  std::set<std::string> names_;
  UniqueNames scenarios_{"scenario", suite_.mistakes};
  UniqueNames stills_{"still", suite_.mistakes};
  UniqueNames goldens_{"golden", suite_.mistakes};
  UniqueNames metrics_{"metric", suite_.mistakes};
  std::vector<std::string> logins_;
  std::vector<std::string> measured_;
  std::vector<std::pair<Place, std::vector<std::string>>> ratios_;
  const std::vector<std::string> no_names_;
};

}  // namespace

Json pass_values() {
  return {{"scratch", Scope::later()}, {"sample", Scope::later()}};
}

std::vector<ScenarioPlan> read_scenarios(SuiteContext& suite, MatrixReader& matrices,
                                         const NodePtr& scenarios, Scope& scope,
                                         const ScenarioOptions& options) {
  ScenarioReader reader(suite, scope, options);
  std::vector<ScenarioPlan> plans;
  for (const NodePtr& node : items_of(scenarios)) {
    if (node->kind != Node::Kind::map) {
      suite.mistakes.add(node->place, "a scenario is a map, with `name` and `steps`");
      continue;
    }
    for (const Combination& combination : matrices.expand(*node, Scope(pass_values(), &scope))) {
      plans.push_back(reader.read(node, combination));
    }
    if (plans.size() > max_scenarios) {
      suite.mistakes.add(node->place, fmt::format("more than {} scenarios", max_scenarios));
      break;
    }
  }
  reader.check_ratios();
  return plans;
}

}  // namespace framegate
