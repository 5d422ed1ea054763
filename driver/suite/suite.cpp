#include "suite/suite.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "suite/include.h"
#include "suite/layout.h"
#include "suite/scalar.h"
#include "suite/scenarios.h"
#include "suite/template.h"

namespace framegate {
namespace {

using Entries = std::vector<Node::Entry>;

Entries entries_of(const NodePtr& node) {
  return node ? node->entries : Entries();
}

std::vector<std::string> keys_of(const NodePtr& node) {
  std::vector<std::string> keys;
  std::ranges::transform(entries_of(node), std::back_inserter(keys), &Node::Entry::key);
  return keys;
}

FenceSettings fence_of(const Json& fence, const std::vector<std::string>& secrets) {
  using Names = std::vector<std::string>;
  FenceSettings settings{.passed = secrets};
  settings.memory = fence.value("memory", settings.memory);
  settings.processes = fence.value("processes", settings.processes);
  settings.image = fence.value("image", "");
  settings.writable = fence.value("writable", Names());
  settings.mounts = fence.value("mounts", Names());
  settings.host_network = fence.value("network", "") == "host";
  const Json env = fence.value("env", Json::array());
  if (env.is_object()) {
    settings.env = env;
  } else {
    std::ranges::copy(env.get<Names>(), std::back_inserter(settings.passed));
  }
  return settings;
}

class SuiteLoader {
 public:
  SuiteLoader(const fs::path& file, const Language& language, const LoadOptions& options)
      : options_(options), shape_(suite_shape(language)), suite_{.language = language} {
    const SuiteFiles files = read_suite_files(file, suite_.mistakes);
    root_ = files.root;
    plan_.hash = files.hash;
    plan_.sources = files.paths;
    plan_.file = fs::absolute(file).lexically_normal();
  }

  Plan load() {
    check_keys();
    define_names();
    read_settings();
    read_defaults();
    read_services();
    plan_.stage.setup = read_stage_steps("setup");

    MatrixReader matrices(suite_, plan_.file.parent_path(), options_.built || plan_.build.empty());
    const bool only_static =
        !suite_.services.empty() &&
        std::ranges::all_of(entries_of(root_->get("services")),
                            [](const auto& one) { return !!one.value->get("serve"); });
    plan_.scenarios = read_scenarios(
        suite_, matrices, root_->get("scenarios"), scope_,
        {.defaults = root_->get("defaults"), .smoke = options_.smoke, .parallel = only_static});
    plan_.reload_after_build = matrices.read_files() && !plan_.build.empty();
    plan_.stage.teardown = read_stage_steps("teardown");
    check_unused_flows();

    if (plan_.scenarios.empty() && suite_.mistakes.count() == 0) {
      suite_.mistakes.add(root_->place, "the suite has no scenario; `framegate init` writes one");
    }
    suite_.mistakes.throw_if_any();
    return std::move(plan_);
  }

 private:
  void check_keys() {
    Shape keys = shape_;
    for (Field& field : keys.fields) {
      field = {field.name, shape::text()};
    }
    Node bare = *root_;
    for (Node::Entry& entry : bare.entries) {
      const Field* field = shape_.field(entry.key);
      if (field != nullptr && field->shape.kind == Shape::Kind::dict &&
          (entry.value->kind == Node::Kind::list || entry.value->kind == Node::Kind::scalar)) {
        suite_.mistakes.add(entry.value->place, "this must be a map of names to values");
      }
      entry.value = scalar_node(entry.place, "");
    }
    reader_.read(keys, std::make_shared<Node>(bare));
  }

  void claim_name(const std::string& name, const Place& place) {
    if (name.empty() || name.find_first_of(". }") != std::string::npos) {
      suite_.mistakes.add(place, "a name cannot be empty, or hold a dot, a space or a brace");
    } else if (scope_.find(name) != nullptr || pass_values().contains(name)) {
      suite_.mistakes.add(place, fmt::format("the name '{}' is taken", name));
    }
  }

  void define_names() {
    for (const char* name : {"root", "suite", "work", "now"}) {
      scope_.set(name, Scope::later());
    }
    suite_.services = keys_of(root_->get("services"));
    for (const Node::Entry& service : entries_of(root_->get("services"))) {
      claim_name(service.key, service.place);
      scope_.set(service.key,
                 {{"port", Scope::later()}, {"url", Scope::later()}, {"profile", Scope::later()}});
    }
    plan_.stage.secrets = setting("secrets", Json::array());
    for (const std::string& name : plan_.stage.secrets) {
      scope_.set(name, Scope::later());
    }

    Node vars{
        .kind = Node::Kind::map, .place = root_->place, .entries = entries_of(root_->get("vars"))};
    for (const Node::Entry& var : vars.entries) {
      claim_name(var.key, var.place);
    }
    for (const auto& [name, value] : options_.vars) {
      const auto var = std::ranges::find(vars.entries, name, &Node::Entry::key);
      if (var == vars.entries.end()) {
        throw BadInput("--var {}: the suite has no such name under `vars`.{}", name,
                       suggestion(name, keys_of(root_->get("vars"))));
      }
      var->value = scalar_node(var->place, escape_templates(value));
    }
    plan_.stage.vars = reader_.read_values(std::make_shared<Node>(vars));
  }

  // A key that is needed before the run. `otherwise` stands in after a mistake, too.
  Json setting(const std::string& key, const Json& otherwise) {
    const Field& field = *shape_.field(key);
    const NodePtr node = root_->get(key);
    if (!node) {
      return field.fallback.empty() ? otherwise : parse_scalar(field.shape, field.fallback);
    }
    const Json value = reader_.read_now(field.shape, node);
    return value.is_null() ? otherwise : value;
  }

  void read_settings() {
    const fs::path folder = plan_.file.parent_path();
    plan_.goldens = (folder / setting("goldens", "").get<std::string>()).lexically_normal();
    plan_.budgets = (folder / setting("budgets", "").get<std::string>()).lexically_normal();
    plan_.time_scale = setting("time_scale", 1);
    plan_.paths = setting("paths", Json::array());
    for (const Json& command : setting("build", Json::array())) {
      plan_.build.push_back(checked_command_line(command));
    }
    plan_.fence = fence_of(setting("fence", Json::object()), plan_.stage.secrets);
    const Json against = setting("against", Json::object());
    plan_.against.smallest_effect = against.value("smallest_effect", plan_.against.smallest_effect);
    if (against.contains("time_limit")) {
      plan_.against.time_limit_ms = against.at("time_limit").get<double>();
    }
    suite_.flows = root_->get("flows");
  }

  // Defaults may read a scenario's values, so their names are checked where they are used.
  void read_defaults() {
    const NodePtr defaults = root_->get("defaults");
    if (!defaults) {
      return;
    }
    Scope anything(Json::object(), &scope_);
    Reader reader(suite_, anything, SurfaceKind::page);
    reader.accept_unknown_names();
    reader.read(shape_.field("defaults")->shape, defaults);
    suite_.still_defaults = defaults->get("still");
    if (const NodePtr timeout = defaults->get("timeout")) {
      const Json ms = reader_.read_now(shape::duration(), timeout);
      suite_.timeout_ms = ms.is_null() ? std::nullopt : std::optional(ms.get<double>());
    }
  }

  void read_services() {
    plan_.stage.services = Json::object();
    Scope scope(pass_values(), &scope_);
    Reader reader(suite_, scope);
    for (const Node::Entry& service : entries_of(root_->get("services"))) {
      plan_.stage.services[service.key] = reader.read(suite_.language.service, service.value);
      check_needs(service.key, {service.key});
      if (const NodePtr port = service.value->get("port")) {
        plan_.stage.services[service.key]["port"] =
            to_text(reader_.read_now(shape::integer(), port));
      }
    }
    share_declarations(reader);
  }

  void check_needs(const std::string& name, std::vector<std::string> chain) {
    if (!needs_checked_.insert(name).second) {
      return;
    }
    const NodePtr services = root_->get("services");
    for (const NodePtr& need : items_of(services->get(name)->get("needs"))) {
      const bool circle = std::ranges::count(chain, need->text) > 0;
      chain.push_back(need->text);
      if (!services->get(need->text)) {
        suite_.mistakes.add(need->place, fmt::format("there is no service '{}'.{}", need->text,
                                                     suggestion(need->text, suite_.services)));
      } else if (circle) {
        suite_.mistakes.add(need->place, "services wait for each other: " + join(chain, ", "));
      } else {
        check_needs(need->text, chain);
      }
      chain.pop_back();
    }
  }

  Json read_stage_steps(const std::string& key) {
    Scope scope(pass_values(), &scope_);
    Reader reader(suite_, scope);
    Json steps = root_->get(key) ? reader.read(shape::steps(), root_->get(key)) : Json::array();
    share_declarations(reader);
    return steps;
  }

  void share_declarations(const Reader& reader) {
    for (const auto& [place, metric] : reader.metrics) {
      suite_.mistakes.add(place, "only a scenario can measure");
    }
    for (const std::string& name : reader.saved) {
      scope_.set(name, Scope::later());
    }
  }

  // Such a flow may be meant for a page or for a terminal.
  void check_unused_flows() {
    for (const Node::Entry& flow : entries_of(suite_.flows)) {
      const auto check = [&](SuiteContext& suite, SurfaceKind surface) {
        Scope scope(pass_values(), &scope_);
        Reader reader(suite, scope, surface);
        reader.accept_unknown_names();
        reader.read(shape::steps(), flow.value);
      };
      if (!suite_.used_flows.contains(flow.key)) {
        SuiteContext trial{.language = suite_.language, .flows = suite_.flows};
        check(trial, SurfaceKind::terminal);
        if (trial.mistakes.count() > 0) {
          check(suite_, SurfaceKind::page);
        }
      }
    }
  }

  const LoadOptions& options_;
  Shape shape_;
  SuiteContext suite_;
  NodePtr root_;
  Scope scope_;
  Reader reader_{suite_, scope_};
  std::set<std::string> needs_checked_;
  Plan plan_;
};

}  // namespace

Plan load_suite(const fs::path& file, const Language& language, const LoadOptions& options) {
  return SuiteLoader(file, language, options).load();
}

}  // namespace framegate
