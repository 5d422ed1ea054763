#include "judge/selection.h"

#include <gmock/gmock.h>

namespace framegate {
namespace {

using testing::ElementsAre;

Plan sample_plan() {
  return {
      .scenarios = {
          {.name = "home [dark]", .family = "home", .stills = {{.name = "home"}}},
          {.name = "seed", .family = "seed", .fixture = true, .stills = {{.name = "seeded"}}},
          {.name = "small", .family = "small", .metrics = {{.name = "small_ms"}}},
          {.name = "list", .family = "list", .stills = {{.name = "list"}}},
          {.name = "large",
           .family = "large",
           .metrics = {{.name = "large_ms"},
                       {.name = "scaling", .unit = "ratio", .ratio = {"large_ms", "small_ms"}}}},
      }};
}

Strings names_in(const std::vector<PlannedScenario>& selection) {
  Strings names;
  for (const PlannedScenario& planned : selection) {
    if (planned.excluded.empty()) {
      names.push_back(planned.name);
    }
  }
  return names;
}

Strings chosen(const RunOptions& options) {
  return names_in(select_scenarios(sample_plan(), options));
}

TEST(Selection, MatchesNamesAndFamilies) {
  for (const char* pattern : {"home", "home [dark]", "h*"}) {
    EXPECT_THAT(chosen({.only = {pattern}}), ElementsAre("home [dark]"));
  }
  EXPECT_THROW(chosen({.only = {"home", "hme"}}), BadInput);
  EXPECT_THROW(chosen({.only = {"home"}, .kind = "timings"}), BadInput);
}

TEST(Selection, AddsEarlierFixturesWithoutTheirStills) {
  const auto selection = select_scenarios(sample_plan(), {.only = {"list"}});
  EXPECT_THAT(names_in(selection), ElementsAre("seed", "list"));
  EXPECT_FALSE(takes_stills(selection[1]));
  EXPECT_THAT(chosen({.kind = "timings"}), ElementsAre("seed", "small", "large"));
}

TEST(Selection, AddsWhatARatioDivides) {
  EXPECT_THAT(chosen({.only = {"large"}}), ElementsAre("seed", "small", "large"));
}

TEST(Selection, ShardsCoverEverythingOnceAndKeepRatiosWhole) {
  const Plan plan = sample_plan();
  for (int count = 1; count <= 7; ++count) {
    std::multimap<std::string, int> homes;
    for (int index = 1; index <= count; ++index) {
      auto selection = select_scenarios(plan, {});
      keep_shard(selection, plan, {index, count});
      for (const std::string& name : names_in(selection)) {
        homes.emplace(name, index);
      }
    }
    for (const ScenarioPlan& scenario : plan.scenarios) {
      ASSERT_EQ(homes.count(scenario.name), 1);
    }
    EXPECT_EQ(homes.find("small")->second, homes.find("large")->second);
  }
}

}  // namespace
}  // namespace framegate
