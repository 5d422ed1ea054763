#include "review/check.h"

#include <gmock/gmock.h>

#include "base/text.h"
#include "results/codec.h"
#include "sample_results.h"

namespace framegate {
namespace {

using testing::HasSubstr;

std::string problems_of(const Json& json) {
  Results results;
  Strings problems;
  decode(json, results, problems);
  return join(problems, "\n") + join(inconsistencies(results), "\n");
}

// A JSON Patch operation on a good file, and what `check` must say of the outcome.
struct Damage {
  const char* operation;
  const char* path;
  Json value;
  const char* named;
};

const std::vector<Damage> damages = {
    {"add", "/extra", 1, "unknown key 'extra'"},
    {"add", "/metrics/0/paired/p", 1, "metrics[0].paired: unknown key 'p'"},
    {"remove", "/run/machine", {}, "run: missing key 'machine'"},
    {"replace", "/format", 2, "not 2"},
    {"replace", "/stills", Json::object(), "stills: expected array"},
    {"replace", "/stills/0/pixels", "0", "stills[0].pixels: expected integer"},
    {"replace", "/scenarios/1/passes", 1LL << 40, "passes: expected integer"},
    {"replace", "/metrics/1/samples/0", nullptr, "samples[0]: expected number"},
    {"replace", "/stills/0/verdict", "fine", "'fine' is not one of"},
    {"replace", "/verdict", "pass", "verdict is \"pass\""},
    {"copy", "/stills/0", "/stills/0", "still home: duplicate"},
    {"copy", "/metrics/1", "/metrics/1", "metric size: duplicate"},
    {"copy", "/scenarios/0", "/scenarios/0", "scenario page: duplicate"},
    {"copy", "/plan/0", "/plan/0", "planned scenario page: duplicate"},
    {"remove", "/stills/1", {}, "still about: gap"},
    {"remove", "/metrics/2", {}, "metric density: gap"},
    {"remove", "/scenarios/0", {}, "scenario page: gap"},
    {"remove", "/metrics/1/samples/0", {}, "5 of 6 samples"},
    {"remove", "/plan/1", {}, "scenario speed: dangling"},
    {"replace", "/scenarios/0/finished", false, "never ended"},
    {"replace", "/stills/0/name", "other", "still other: dangling"},
    {"replace", "/stills/0/scenario", "speed", "its scenario is page"},
    {"replace", "/metrics/2/ratio_of/0", "gone", "unknown metric gone"},
    {"replace", "/plan/0/excluded", "--only", "which the run was not given"},
    {"replace", "/run/kind", "smoke", "its kind is not"},
    {"replace", "/run/segments", Json::array(), "no segment"},
    {"replace", "/run/suite_hash", "", "no suite hash"},
    {"replace", "/metrics/1/value", 8, "size: value is 8"},
    {"replace", "/metrics/1/summary/p95", 1, "summary.p95 is 1"},
    {"replace", "/metrics/1/budget", 99, "budget is 99"},
    {"replace", "/metrics/1/verdict", "over", "size: verdict is \"over\""},
    {"replace", "/metrics/1/samples/0", 900, "evidence gives \"over\""},
    {"replace", "/metrics/1/samples/0", -9, "a sample is negative"},
    {"replace", "/metrics/1/rule/margin", -1, "budget is negative"},
    {"replace", "/metrics/1/stat", "mode", "unknown stat"},
    {"replace", "/metrics/2/samples/0", 1, "density: samples is"},
    {"replace", "/metrics/0/paired/verdict", "faster", "paired.verdict"},
    {"replace", "/metrics/0/paired/low", 0.5, "paired.low"},
    {"remove", "/metrics/0/paired/blocks/0", {}, "blocks do not hold"},
    {"remove", "/metrics/0/paired", {}, "paired exactly when"},
    {"replace", "/stills/1/verdict", "same", "it shows a difference"},
    {"replace", "/stills/0/verdict", "changed", "shows no difference"},
    {"replace", "/stills/1/status", "pass", "about: status is \"pass\""},
    {"replace", "/stills/1/pixels", -1, "pixels is negative"},
    {"replace", "/stills/1/actual", "../a.png", "outside the run folder"},
    {"replace", "/stills/1/golden", "/a.png", "outside the goldens"},
    {"replace", "/scenarios/0/status", "broken", "status and its message"},
};

Json damaged(const Json& json, const Damage& damage) {
  return json.patch(Json::array({{{"op", damage.operation},
                                  {"path", damage.path},
                                  {"value", damage.value},
                                  {"from", damage.value}}}));
}

TEST(Check, PassesWhatTheWriterWrites) {
  const Json json = parse_json(to_text(encode(sample_results())), "");
  EXPECT_EQ(problems_of(json), "");
  EXPECT_THAT(unpublishable(sample_results()), testing::IsEmpty());
}

TEST(Check, NamesEachKindOfDamage) {
  const Json good = encode(sample_results());
  for (const Damage& damage : damages) {
    EXPECT_THAT(problems_of(damaged(good, damage)), HasSubstr(damage.named)) << damage.path;
  }
}

TEST(Check, ListsEveryProblemAtOnce) {
  Json json = encode(sample_results());
  json["extra"] = 1;
  json["stills"].erase(0);
  json["metrics"][1]["value"] = 8;
  EXPECT_THAT(problems_of(json), testing::AllOf(HasSubstr("'extra'"), HasSubstr("home: gap"),
                                                HasSubstr("value is 8")));
}

TEST(Check, SurvivesAnyValueAnywhere) {
  const Json good = encode(sample_results());
  const Json leaves = good.flatten();
  for (const auto& leaf : leaves.items()) {
    for (const Json& value : {Json(), Json(-1), Json(1e308), Json("")}) {
      Json json = good;
      json[Json::json_pointer(leaf.key())] = value;
      EXPECT_NO_THROW(problems_of(json)) << leaf.key() << " = " << value;
    }
  }
}

TEST(Check, SaysWhatKeepsARunFromBeingPublished) {
  const auto lacks = [](void (*spoil)(Results&)) {
    Results results = sample_results();
    spoil(results);
    const Strings found = unpublishable(results);
    return found.size() == 1 ? found[0] : "";
  };
  EXPECT_THAT(lacks([](Results& r) { r.run.kind = RunKind::filtered; }), HasSubstr("filtered"));
  EXPECT_THAT(lacks([](Results& r) { r.run.commit += "-dirty"; }), HasSubstr("clean commit"));
  EXPECT_THAT(lacks([](Results& r) { r.metrics[0].noise.reset(); }), HasSubstr("calibrate"));
  EXPECT_THAT(lacks([](Results& r) { r.run.segments[0].anchor_ms[1] = 2; }), HasSubstr("anchor"));
  EXPECT_THAT(lacks([](Results& r) { r.verdict = RunVerdict::broken; }), HasSubstr("gap"));
}

}  // namespace
}  // namespace framegate
