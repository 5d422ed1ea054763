#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "suite/fill.h"
#include "suite/reader.h"

namespace framegate {
namespace {

using Needs = StepDefinition::Needs;

constexpr size_t max_flow_depth = 16;
constexpr size_t values_of_a_step = 6;  // that stand beside its `args`
constexpr double surface_timeout_ms = 10'000;
constexpr double other_timeout_ms = 60'000;

// What the scenario lacks for this step, or empty.
std::string_view lacking(Needs needs, SurfaceKind surface) {
  if (needs == Needs::page && surface != SurfaceKind::page) {
    return "`browser`, such as `browser: {}`";
  }
  if (needs == Needs::terminal && surface != SurfaceKind::terminal) {
    return "`terminal`";
  }
  return needs == Needs::surface && surface == SurfaceKind::none ? "`browser` or `terminal`" : "";
}

// Points `current` at another scope for as long as it lives.
class InnerScope {
 public:
  explicit InnerScope(Scope*& current)
      : current_(current), outer_(current), scope_(Json::object(), current) {
    current_ = &scope_;
  }
  InnerScope(const InnerScope&) = delete;
  InnerScope& operator=(const InnerScope&) = delete;
  ~InnerScope() { current_ = outer_; }

 private:
  Scope*& current_;
  Scope* outer_;
  Scope scope_;
};

}  // namespace

Json Reader::read_steps(const NodePtr& node) {
  Json steps = Json::array();
  for (const NodePtr& item : items_of(node)) {
    // An alias of a list of steps stands for those steps.
    for (Json& step : item->kind == Node::Kind::list ? read_steps(item) : Json{read_step(item)}) {
      steps.push_back(std::move(step));
    }
  }
  return steps;
}

const Node::Entry* Reader::find_action(const Node& step) {
  std::vector<std::string> names = {"timeout"};
  const Node::Entry* action = nullptr;
  bool reported = false;
  for (const Node::Entry& entry : step.entries) {
    const bool known = suite_.language.find(entry.key) != nullptr;
    if (entry.key == "timeout" || (known && action == nullptr)) {
      action = known ? &entry : action;
      continue;
    }
    std::ranges::transform(suite_.language.steps, std::back_inserter(names), &StepDefinition::name);
    const std::string nearest = known ? "" : suggestion(entry.key, names);
    suite_.mistakes.add(
        entry.place,
        action == nullptr || !nearest.empty()
            ? fmt::format("unknown step '{}'.{}", entry.key, nearest)
            : fmt::format("'{}' cannot stand beside '{}': put it inside, or begin a step with -",
                          entry.key, action->key));
    reported = true;
  }
  if (action == nullptr && !reported) {
    suite_.mistakes.add(step.place, "a step names an action, such as `click: .save`");
  }
  return action;
}

Json Reader::read_step(const NodePtr& node) {
  suite_.values_read += values_of_a_step;
  Node step = *node;
  if (step.kind == Node::Kind::scalar) {
    step.entries = {{step.text, step.place, std::make_shared<Node>(Node{.place = step.place})}};
  }
  const Node::Entry* action = find_action(step);
  if (action == nullptr) {
    return nullptr;
  }
  const StepDefinition& definition = *suite_.language.find(action->key);
  if (const auto lack = lacking(definition.needs, surface_); !lack.empty()) {
    suite_.mistakes.add(action->place,
                        fmt::format("'{}' needs a scenario with {}", action->key, lack));
    return nullptr;
  }

  const std::optional<double> outer_timeout = timeout_ms_;
  if (const NodePtr timeout = step.get("timeout")) {
    const Json ms = read_now(shape::duration(), timeout);
    timeout_ms_ = ms.is_number() ? std::optional(ms.get<double>()) : timeout_ms_;
  }
  const double timeout_ms = timeout_ms_.value_or(
      surface_ == SurfaceKind::none || definition.is_slow ? other_timeout_ms : surface_timeout_ms);

  const InnerScope inner(scope_);
  for (const std::string& name : definition.locals) {
    scope_->set(name, Scope::later());
  }
  const bool page_still = action->key == "still" && surface_ == SurfaceKind::page;
  const size_t mistakes_before = suite_.mistakes.count();
  Json args = read(definition.shape, with_defaults(definition.shape.on(surface_), action->value,
                                                   page_still ? suite_.still_defaults : nullptr));
  if (suite_.mistakes.count() == mistakes_before) {
    declare(definition, args, action->place);
    if (action->key == "use") {
      args["steps"] = read_flow(args, action->value);
    }
  } else if (args.contains("save")) {
    // Those who read these values have made no mistake.
    for (const auto& [name, path] : args["save"].items()) {
      own_scope_.set(name, Scope::later());
    }
  }
  timeout_ms_ = outer_timeout;
  const bool ends_as_flow = action->key == "use" && args.contains("steps") &&
                            !args["steps"].empty() && args["steps"].back().is_object();
  const bool is_input = ends_as_flow ? args["steps"].back().at("input").get<bool>()
                                     : definition.role == StepDefinition::Role::input;
  return {{"step", action->key},
          {"input", is_input},
          {"observes", definition.role == StepDefinition::Role::observation},
          {"at", action->place.describe()},
          {"timeout", timeout_ms},
          {"own_timeout", step.get("timeout") != nullptr},
          {"args", std::move(args)}};  // last, since adding a key copies those before it
}

Json Reader::read_flow(const Json& use, const NodePtr& node) {
  const std::string name = fill(shape::text(), use.at("flow"), *scope_);
  const NodePtr flow = suite_.flows ? suite_.flows->get(name) : nullptr;
  if (!flow) {
    std::vector<std::string> names;
    if (suite_.flows) {
      std::ranges::transform(suite_.flows->entries, std::back_inserter(names), &Node::Entry::key);
    }
    suite_.mistakes.add(node->place,
                        fmt::format("there is no flow '{}'.{}", name, suggestion(name, names)));
    return Json::array();
  }
  if (std::ranges::count(open_flows_, name) > 0 || open_flows_.size() >= max_flow_depth) {
    suite_.mistakes.add(node->place,
                        fmt::format("flows use themselves, or nest over {} deep: {}, {}",
                                    max_flow_depth, join(open_flows_, ", "), name));
    return Json::array();
  }
  suite_.used_flows.insert(name);
  Scope given(Json::object(), scope_);
  const Json with = use.value("with", Json::object());
  for (const auto& [key, value] : with.items()) {
    Scope one(Json::object(), scope_);  // each reads the caller's values, not its neighbours
    define_values({{key, value}}, one);
    given.set(key, one.own_values().at(key));
  }
  Scope* const caller = std::exchange(scope_, &given);
  open_flows_.push_back(name);
  Json steps = read_steps(flow);
  open_flows_.pop_back();
  scope_ = caller;
  return steps;
}

void Reader::declare(const StepDefinition& definition, const Json& args, const Place& place) {
  if (!definition.declare) {
    return;
  }
  Declarations declared{.surface = surface_, .services = suite_.services};
  try {
    definition.declare(fill(definition.shape, args, *scope_, surface_), declared);
  } catch (const BadInput& error) {
    if (!accept_unknown_names_) {
      suite_.mistakes.add(place, error.what());
    }
  } catch (const Json::type_error&) {
    if (!accept_unknown_names_) {
      suite_.mistakes.add(place,
                          "part of this step is needed before the run, and there it can "
                          "read only vars and matrix values");
    }
  }
  for (const StillPlan& still : declared.stills) {
    stills.emplace_back(place, still);
  }
  for (const MetricPlan& metric : declared.metrics) {
    metrics.emplace_back(place, metric);
  }
  std::ranges::copy(declared.logins, std::back_inserter(logins));
  for (const std::string& name : declared.saved) {
    own_scope_.set(name, Scope::later());
    saved.push_back(name);
  }
}

}  // namespace framegate
