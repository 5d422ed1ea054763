#include "judge/metric.h"

#include <gmock/gmock.h>

#include <cmath>

#include "judge/statistics.h"

namespace framegate {
namespace {

using enum MetricVerdict;
using testing::HasSubstr;

MetricResult judged(std::vector<double> samples, const BudgetRule& rule, const RunInfo& run = {},
                    MetricResult metric = {.unit = "ms"}) {
  metric.samples = std::move(samples);
  metric.rule = rule;
  judge_metric(metric, run);
  return metric;
}

MetricResult against_base(double head, double base, const BudgetRule& rule, int blocks = 8) {
  MetricResult metric{.unit = "ms", .paired = Paired()};
  for (int block = 0; block < blocks; ++block) {
    metric.paired->blocks.push_back({{head + 0.01 * block}, {base}});
  }
  return judged({head}, rule, {.base = BaseInfo()}, metric);
}

TEST(AgainstBase, ARareStallIsLeftToTheBudget) {
  MetricResult metric{.unit = "ms", .paired = Paired()};
  std::vector<double> samples;
  for (int block = 0; block < 21; ++block) {
    samples.push_back(block == 3 ? 9000 : 200 + 0.01 * (block % 3));
    metric.paired->blocks.push_back({{samples.back()}, {200.01}});
  }
  metric = judged(samples, {.baseline = 200, .margin = 200}, {.base = BaseInfo()}, metric);
  EXPECT_EQ(metric.paired.value_or(Paired()).verdict, PairedVerdict::unsure);
  EXPECT_EQ(metric.verdict, over);
}

TEST(Statistics, SummarisesByNearestRankAndPopulation) {
  const Summary summary = summarise({9, 2, 4, 4, 4, 5, 5, 7});
  EXPECT_EQ(summary.mean, 5);
  EXPECT_EQ(summary.stddev, 2);
  EXPECT_EQ(summary.p50, 4.5);
  EXPECT_EQ(statistic({1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, "p90"), 9);
  EXPECT_EQ(statistic({1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, "p95"), 10);
  EXPECT_EQ(statistic(std::vector{7.0}, "median"), 7);
}

TEST(Budget, EqualityPasses) {
  EXPECT_EQ(judged({0.8}, {.baseline = 0.7, .margin = 0.1}).verdict, within);
  EXPECT_EQ(judged({0.1, 0.2, 0.3}, {.limit = 0.2}).verdict, within);
  EXPECT_EQ(judged({0.800001}, {.baseline = 0.7, .margin = 0.1}).verdict, over);
}

TEST(Budget, EachKindGivesItsBound) {
  EXPECT_EQ(judged({1}, {.baseline = 100, .margin = 50, .scale = 2}).budget, 300);
  EXPECT_EQ(judged({1}, {.tolerance = 0.25, .baseline = 100, .margin = 999}).budget, 125);
  EXPECT_EQ(judged({1}, {.reference = 220, .headroom = 1.25, .scale = 2}).budget, 550);
  EXPECT_EQ(judged({1}, {.limit = 12, .baseline = 1, .margin = 1, .scale = 2}).budget, 12);
}

TEST(Budget, ScaleAppliesToTimesAlone) {
  EXPECT_EQ(blank_metric({.unit = "ms"}, "", {}, 2).rule.scale, 2);
  EXPECT_EQ(blank_metric({.unit = "bytes"}, "", {}, 2).rule.scale, 1);
}

TEST(Budget, HigherMayBeBetter) {
  const MetricResult rate{.unit = "per_second", .higher_is_better = true};
  EXPECT_EQ(judged({70}, {.tolerance = 0.3, .baseline = 100}, {}, rate).verdict, within);
  EXPECT_EQ(judged({69}, {.tolerance = 0.3, .baseline = 100}, {}, rate).verdict, over);
  EXPECT_EQ(judged({900}, {.limit = 100}, {}, rate).verdict, within);
}

TEST(Budget, NoBaselineFailsUnlessTheSuiteSaysNone) {
  EXPECT_EQ(judged({1}, {}).status, Status::regression);
  EXPECT_EQ(judged({1}, {.tolerance = 0.1}).status, Status::regression);
  EXPECT_EQ(judged({1}, {.none = true}).status, Status::pass);
  EXPECT_EQ(judged({9}, {.none = true, .baseline = 1, .margin = 0}).verdict, unbudgeted);
}

TEST(Budget, RecordingExcusesOnlyWhatItReplaces) {
  const RunInfo recording{.options = {.record = true}};
  EXPECT_EQ(judged({9}, {}, recording).status, Status::pass);
  EXPECT_EQ(judged({9}, {.baseline = 1, .margin = 1}, recording).status, Status::pass);
  EXPECT_EQ(judged({9}, {.limit = 1}, recording).status, Status::regression);
}

TEST(Budget, UnsoundSamplesAreErrors) {
  for (const auto& samples : {std::vector<double>{}, {1, -1}, {NAN}, {INFINITY}}) {
    EXPECT_EQ(judged(samples, {.none = true}).status, Status::broken);
  }
}

TEST(AgainstBase, FollowsItsTable) {
  const BudgetRule tight{.baseline = 10, .margin = 1};
  const BudgetRule loose{.baseline = 100, .margin = 100};
  EXPECT_EQ(against_base(55, 50, loose).status, Status::regression);
  EXPECT_EQ(against_base(50, 50, tight).status, Status::pass);
  EXPECT_EQ(against_base(40, 50, tight).status, Status::pass);
  EXPECT_EQ(against_base(50, 50, {.limit = 20}).status, Status::regression);
  for (const int blocks : {0, 3}) {  // new, and unsure
    EXPECT_EQ(against_base(55, 50, tight, blocks).status, Status::regression);
    EXPECT_EQ(against_base(55, 50, loose, blocks).status, Status::pass);
    EXPECT_EQ(against_base(55, 50, {}, blocks).status, Status::pass);
    EXPECT_THAT(against_base(55, 50, {}, blocks).message, HasSubstr("no budget"));
  }
}

TEST(Baselines, RecordingGivesEachUnitItsMargin) {
  const RunInfo run;
  const std::vector<MetricResult> metrics = {{"quick", "ms", {10, 20}},
                                             {"slow", "ms", {300}},
                                             {"size", "bytes", {1000}},
                                             {"jump", "shift", {0}}};
  std::vector<Recording> recordings;
  recordings.reserve(metrics.size());
  for (const MetricResult& metric : metrics) {
    recordings.push_back({&run, &metric});
  }
  Baselines stored = parse_baselines(record_baselines("{}", recordings), "");
  EXPECT_EQ(stored["quick"].baseline, 15);
  EXPECT_EQ(stored["quick"].margin, 50);
  EXPECT_EQ(stored["slow"].margin, 300);
  EXPECT_EQ(stored["size"].margin, 50);
  EXPECT_EQ(stored["jump"].margin, 0.01);
}

TEST(Baselines, PoolsRunsAndKeepsTheBytesOfTheRest) {
  const RunInfo run;
  const MetricResult first{"b", "ms", {10}};
  const MetricResult second{"b", "ms", {20, 30}};
  const std::string before =
      "\xEF\xBB\xBF{\r\n\t\"a\\\"}\":{\"baseline\":1.50, \"margin\":1e1},\r\n\"b\": ";
  const std::string after = ", \"c\" : {\"margin\":0,\"baseline\":2,\"x\":{\"b\":{}}}}\r\n";
  const std::string text = record_baselines(before + R"({"baseline":1,"margin":1})" + after,
                                            {{&run, &first}, {&run, &second}});
  EXPECT_TRUE(text.starts_with(before) && text.ends_with(after)) << text;
  EXPECT_EQ(parse_baselines(text, "")["b"].baseline, 20);
}

TEST(Baselines, NamesEveryBadEntry) {
  EXPECT_THAT(
      [] { parse_baselines(R"({"a":{"baseline":-1,"margin":1},"b":{"baseline":1},"c":3})", "f"); },
      testing::ThrowsMessage<BadInput>(testing::AllOf(
          HasSubstr("a: 'baseline'"), HasSubstr("b: 'margin'"), HasSubstr("c: 'margin'"))));
}

TEST(Baselines, RefusesBadSamplesAndAnEntryThatIsThereTwice) {
  const auto refuses = [](const char* cause) {
    return testing::ThrowsMessage<BadInput>(HasSubstr(cause));
  };
  EXPECT_THAT(
      [] { parse_baselines(R"({"a": {"baseline": 1, "margin": 1, "samples": [-1]}})", ""); },
      refuses("a: 'samples' must be"));
  EXPECT_THAT([] { parse_baselines(R"({"a": [{}], "a": {"baseline": 1, "margin": 1}})", ""); },
              refuses("a: it is there twice"));
}

TEST(Budgets, ABaselineOfAnotherStatisticIsNone) {
  const Baselines stored =
      parse_baselines(R"({"a": {"baseline": 9, "margin": 1, "stat": "max"}})", "");
  EXPECT_EQ(blank_metric({.name = "a", .stat = "max"}, "", stored, 1).rule.baseline, 9);
  EXPECT_FALSE(blank_metric({.name = "a", .stat = "median"}, "", stored, 1).rule.baseline);
}

}  // namespace
}  // namespace framegate
