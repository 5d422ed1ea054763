#include "small_language.h"

#include "base/text.h"

namespace framegate {
namespace {

using namespace shape;
using Needs = StepDefinition::Needs;

void declare_still(const Json& args, Declarations& declared) {
  const std::string name = args.at("name");
  declared.stills.push_back({.name = name, .golden = args.value("golden", name) + ".png"});
}

void declare_metric(const Json& args, Declarations& declared) {
  declared.metrics.push_back(
      {.name = args.at("name"), .ratio = args.value("ratio", std::vector<std::string>())});
}

void declare_saved(const Json& args, Declarations& declared) {
  if (args.contains("save")) {
    declared.saved.push_back(args.at("save").begin().key());
  }
}

Language make_language() {
  const Field name{"name", text(), "Its name", required};
  const Shape still = map({name, {"golden", text()}, {"hide", list(selector())}}).shorthand("name");
  const Shape run = map({{"run", command()}, {"save", dict(text())}}).shorthand("run");
  return {
      .steps =
          {{"click", "Click", Needs::page, map({{"css", selector()}}).shorthand("css")},
           {"type", "Type", Needs::surface, text()},
           {"still", "Shoot", Needs::surface, still, {}, declare_still},
           {"measure",
            "Time",
            Needs::nothing,
            map({name, {"ratio", list(text())}}).shorthand("name"),
            {},
            declare_metric},
           {.name = "run", .help = "Run", .shape = run, .declare = declare_saved, .is_slow = true},
           {"use", "Use a flow", Needs::nothing,
            map({{"flow", text(), "", required}, {"with", dict(any())}}).shorthand("flow")}},
      .browser = map({{"url", url()},
                      {"viewport", size(), "", "1280x720"},
                      {"theme", choice({"light", "dark"})}}),
      .terminal = map({{"run", command(), "", required}}),
      .service = map({{"run", command()}, {"serve", text()}, {"needs", list(text())}})};
}

}  // namespace

const Language& small_language() {
  static const Language language = make_language();
  return language;
}

Plan load(const std::string& text, const Files& more, const LoadOptions& options) {
  const TemporaryFolder folder;
  write_file(folder.path() / "framegate.yaml", text);
  for (const auto& [file, bytes] : more) {
    write_file(folder.path() / file, bytes);
  }
  const auto without_folder = [&](std::string_view said) {
    return replace_all(said, folder.path().string() + "/", "");
  };
  try {
    Plan plan = load_suite(folder.path() / "framegate.yaml", small_language(), options);
    for (ScenarioPlan& scenario : plan.scenarios) {
      scenario.steps = Json::parse(without_folder(to_text(scenario.steps)));
    }
    return plan;
  } catch (const BadInput& mistakes) {
    throw BadInput("{}", without_folder(mistakes.what()));
  }
}

std::string mistakes_of(const std::string& text, const Files& more, const LoadOptions& options) {
  try {
    load(text, more, options);
    return "";
  } catch (const BadInput& mistakes) {
    return mistakes.what();
  }
}

std::string with_steps(const std::string& steps) {
  return "scenarios:\n- name: a\n  browser: {}\n  steps:\n" + indent(steps) + "\n";
}

std::vector<std::string> scenario_names(const Plan& plan) {
  std::vector<std::string> names;
  std::ranges::transform(plan.scenarios, std::back_inserter(names), &ScenarioPlan::name);
  return names;
}

std::vector<std::string> still_names(const Plan& plan) {
  std::vector<std::string> names;
  for (const ScenarioPlan& scenario : plan.scenarios) {
    std::ranges::transform(scenario.stills, std::back_inserter(names), &StillPlan::name);
  }
  return names;
}

}  // namespace framegate
