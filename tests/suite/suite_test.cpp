#include "base/text.h"
#include "small_language.h"
#include "suite/fill.h"

namespace framegate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Json args_of(const Plan& plan, size_t step) {
  return plan.scenarios.at(0).steps.at(step).at("args");
}

TEST(Suite, HasItsDefaults) {
  const Plan plan = load(with_steps("- measure: a\n- run: b\n- type: c\n  timeout: 1.5s"));
  EXPECT_EQ(plan.goldens, plan.file.parent_path() / "goldens");
  EXPECT_EQ(plan.budgets, plan.file.parent_path() / "budgets/baselines.json");
  EXPECT_EQ(plan.fence.memory, std::int64_t{4} << 30);
  EXPECT_FALSE(plan.fence.host_network);
  const ScenarioPlan& scenario = plan.scenarios.at(0);
  EXPECT_EQ(scenario.samples, 5);
  EXPECT_EQ(scenario.steps[0]["timeout"], 10'000);
  EXPECT_EQ(scenario.steps[1]["timeout"], 60'000);
  EXPECT_EQ(scenario.steps[2]["timeout"], 1500);
  EXPECT_EQ(scenario.steps[2]["at"], "framegate.yaml:7");
}

TEST(Suite, CrlfAndAByteOrderMarkMeanTheSame) {
  const std::string text = with_steps("- type: |\n    one\n    two\n- still: a");
  const Plan plain = load(text);
  const Plan windows = load("\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n"));
  EXPECT_EQ(args_of(windows, 0), "one\ntwo\n");
  EXPECT_EQ(Json(windows.scenarios), Json(plain.scenarios));
  EXPECT_EQ(windows.hash, plain.hash);
}

TEST(Suite, AnchorsAndMergeKeysAreWrittenOut) {
  const Plan plan = load(R"(
x-dark: &dark { theme: dark, viewport: 100x100 }
x-open: &open [{ click: .menu }, { click: .open }]
scenarios:
  - name: a
    browser: { viewport: 300x200, <<: [*dark, { theme: light, url: /b }] }
    steps: [*open, { type: c }]
)");
  const Json settings = plan.scenarios.at(0).settings;
  EXPECT_EQ(settings["theme"], "dark");
  EXPECT_EQ(settings["viewport"], "300x200");
  EXPECT_EQ(settings["url"], "/b");
  EXPECT_EQ(args_of(plan, 1)["css"], ".open");
  EXPECT_EQ(args_of(plan, 2), "c");
}

TEST(Suite, TextStaysAsItWasTyped) {
  for (const std::string text : {"404", "no", "true", "null", "~", "1.10", "007", "1e3", "12:30"}) {
    const Plan plan =
        load(fmt::format("vars: {{ v: {0} }}\nscenarios:\n- name: {0}\n  browser: {{}}\n  steps:\n"
                         "  - type: {0}\n  - still: a-${{{{ v }}}}",
                         text));
    EXPECT_THAT(scenario_names(plan), ElementsAre(text));
    EXPECT_EQ(args_of(plan, 0), text);
    EXPECT_THAT(still_names(plan), ElementsAre("a-" + text));
  }
}

TEST(Suite, DefaultsLieUnderEachScenario) {
  const Plan plan = load(
      "defaults: { browser: { theme: dark }, still: { hide: .clock }, timeout: 2s, samples: 7 }\n" +
      with_steps("- still: { name: a, hide: [.ad] }\n- measure: b"));
  EXPECT_EQ(plan.scenarios[0].settings["theme"], "dark");
  EXPECT_EQ(args_of(plan, 0)["hide"], Json({".clock", ".ad"}));
  EXPECT_EQ(plan.scenarios[0].steps[0]["timeout"], 2000);
  EXPECT_EQ(plan.scenarios[0].samples, 7);
}

TEST(Suite, VarsGiveWayToTheCommandLineAndToSmoke) {
  const std::string text = "vars: { size: 1000, label: 'of-${{ size }}' }\n" +
                           with_steps("- still: ${{ size }}-${{ label }}") + "  smoke: { size: 2 }";
  EXPECT_THAT(still_names(load(text)), ElementsAre("1000-of-1000"));
  EXPECT_THAT(still_names(load(text, {}, {.vars = {{"size", "${{ 5"}}})),
              ElementsAre("${{ 5-of-${{ 5"));
  EXPECT_THAT(still_names(load(text, {}, {.smoke = true})), ElementsAre("2-of-1000"));
  EXPECT_THAT(mistakes_of(text, {}, {.vars = {{"szie", "5"}}}), HasSubstr("Did you mean 'size'?"));
}

TEST(Suite, OnlyWhatAFixtureSavesReachesLaterScenarios) {
  const std::string text = R"(scenarios:
- { name: a, fixture: true, steps: [run: { run: x, save: { id: y } }] }
- { name: b, steps: [run: "open ${{ id }}"] })";
  EXPECT_EQ(mistakes_of(text), "");
  EXPECT_THAT(mistakes_of(replace_all(text, "true", "false")), HasSubstr("no value named 'id'"));
}

TEST(Suite, StillsOverlapByDefaultOnlyWhereEveryServiceIsStatic) {
  const auto parallel = [](const std::string& text) { return load(text).scenarios[0].parallel; };
  const std::string stills = with_steps("- still: a");
  EXPECT_TRUE(parallel(stills + "services: { s: { serve: a } }"));
  EXPECT_FALSE(parallel(stills));
  EXPECT_FALSE(parallel(stills + "services: { s: { run: a } }"));
  EXPECT_TRUE(parallel(stills + "  parallel: true\nservices: { s: { run: a } }"));
  EXPECT_FALSE(parallel(with_steps("- measure: a") + "  parallel: true"));
}

TEST(Flows, TakeValuesAndMayUseEachOther) {
  const Plan plan = load(R"(flows:
  shoot: [{ still: "${{ name }}" }]
  both:
    - use: { flow: shoot, with: { name: "${{ page }}-top" } }
    - use: { flow: shoot, with: { name: "${{ page }}-end" } }
)" + with_steps("- use: { flow: both, with: { page: a } }"));
  EXPECT_THAT(still_names(plan), ElementsAre("a-top", "a-end"));
}

TEST(Flows, AreCheckedEvenWhenUnused) {
  const std::string uses = with_steps("- use: open");
  EXPECT_THAT(mistakes_of(uses + "flows: { opne: [type: a] }"), HasSubstr("Did you mean 'opne'?"));
  EXPECT_THAT(mistakes_of(uses + "flows: { open: [use: open] }"), HasSubstr("use themselves"));
  EXPECT_THAT(mistakes_of(uses + "flows: { open: [type: a], idle: [clik: a] }"),
              HasSubstr("unknown step 'clik'"));
  EXPECT_EQ(mistakes_of(uses + "flows: { open: [type: a], idle: [click: '${{ given }}'] }"), "");
}

TEST(Includes, JoinListsAndMapsInOrder) {
  const std::string text = "include: [parts/*.yaml]\nvars: { x: 1 }\n" + with_steps("- type: a");
  Files parts = {
      {"parts/c.yaml", "include: ../framegate.yaml\nscenarios: [{ name: c, steps: [use: f] }]"},
      {"parts/b.yaml", "flows: { f: [run: '${{ x }}'] }\nscenarios: [{name: b, steps: [use: f]}]"}};
  const Plan plan = load(text, parts);
  EXPECT_THAT(scenario_names(plan), ElementsAre("a", "b", "c"));
  EXPECT_EQ(plan.sources.size(), 3);

  parts["parts/b.yaml"] += "\n# An edit";
  EXPECT_NE(load(text, parts).hash, plan.hash);
  parts["parts/b.yaml"] += "\nvars: { x: 2 }";
  EXPECT_THAT(mistakes_of(text, parts),
              testing::StartsWith("parts/b.yaml:4:9: 'x' is already set at framegate.yaml:2"));
  EXPECT_THAT(mistakes_of(text), HasSubstr("no file matches 'parts/*.yaml'"));
}

TEST(Schema, NamesEveryStepAndRefusesOtherKeys) {
  const Json schema = suite_schema(small_language());
  EXPECT_EQ(schema["additionalProperties"], false);
  for (const StepDefinition& step : small_language().steps) {
    EXPECT_EQ(schema["definitions"]["step"]["anyOf"][0]["properties"][step.name]["description"],
              step.help);
  }
}

}  // namespace
}  // namespace framegate
