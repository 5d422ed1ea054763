#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>

#include "base/files.h"
#include "base/json.h"
#include "judge/evidence.h"
#include "judge/paired.h"

// Whole paired runs, early stopping included, on blocks drawn from real runs of an unchanged tree.
// bench/paired writes noise.json.

namespace framegate {
namespace {

using enum PairedVerdict;
using Blocks = std::vector<Block>;

Blocks recorded(const std::string& kind) {
  const Json noise = parse_json(read_file(RECORDED_NOISE), "noise.json");
  Blocks blocks;
  for (const Json& arms : noise.at(kind)) {
    blocks.push_back({arms.at(0), arms.at(1)});
  }
  return blocks;
}

Blocks with_ratios(const std::vector<double>& ratios) {
  Blocks blocks;
  std::ranges::transform(ratios, std::back_inserter(blocks),
                         [](double ratio) { return Block{{50 * ratio}, {50}}; });
  return blocks;
}

// How many blocks the recorded runs took within the default time limit.
int affordable(const std::string& kind) {
  return kind == "browser" ? 36 : 72;
}

struct Trial {
  Blocks noise;
  double slowdown = 0;
  int affordable = 24;  // blocks within the time limit
  PairedTest test;
};

struct Tally {
  std::map<PairedVerdict, int> verdicts;
  int covered = 0;  // intervals that hold the true ratio
};

Tally simulate(int runs, const Trial& trial) {
  std::mt19937 random(1);
  Tally tally;
  for (int run = 0; run < runs; ++run) {
    Paired paired;
    for (int blocks = 1; blocks <= trial.affordable; ++blocks) {
      Block& block = paired.blocks.emplace_back(trial.noise[random() % trial.noise.size()]);
      if (random() % 2 == 0) {
        std::swap(block.head, block.base);
      }
      for (double& sample : block.head) {
        sample *= 1 + trial.slowdown;
      }
      if (is_settled(paired.blocks, trial.test, blocks > trial.affordable / 3)) {
        break;
      }
    }
    compare_arms(paired, trial.test);
    ++tally.verdicts[paired.verdict];
    const double truth = 1 + trial.slowdown;
    tally.covered += static_cast<int>(paired.low <= truth && truth <= paired.high);
  }
  return tally;
}

class WithoutLoad : public testing::TestWithParam<std::string> {};

TEST_P(WithoutLoad, AnUnchangedTreeFailsLessThanOnceInAThousand) {
  EXPECT_LE(simulate(4000, {recorded(GetParam()), 0, affordable(GetParam())}).verdicts[slower], 4);
}

TEST_P(WithoutLoad, TenPercentIsCaughtNineteenTimesInTwentyAndNeverTheSame) {
  Tally tally = simulate(1000, {recorded(GetParam()), 0.10, affordable(GetParam())});
  EXPECT_GE(tally.verdicts[slower], 950);
  EXPECT_EQ(tally.verdicts[same], 0);
  EXPECT_GE(tally.covered, 950);
}

INSTANTIATE_TEST_SUITE_P(Paired, WithoutLoad, testing::Values("browser", "tui", "command"));

// Here the noise is far above the smallest effect, so only the test itself holds the risk down.
TEST(Paired, UnderLoadAnUnchangedTreeFailsLessThanOnceInAThousand) {
  EXPECT_LE(simulate(15'000, {recorded("load")}).verdicts[slower], 15);
}

TEST(Paired, TenMetricsShareThatRisk) {
  const Trial trial{.noise = recorded("load"), .affordable = 8, .test = {.comparisons = 10}};
  EXPECT_LE(simulate(20'000, trial).verdicts[slower], 2);
}

TEST(Paired, TooNoisyToTellIsUnsureWithItsInterval) {
  Tally tally =
      simulate(1000, {with_ratios({1.05, 1.1, 1.2, 1.3, 1.45, 1.6, 1.02, 1.13}), 0.04, 11});
  EXPECT_EQ(tally.verdicts[same], 0);
  EXPECT_GE(tally.verdicts[unsure], 980);
  EXPECT_GE(tally.covered, 950);
}

TEST(Paired, ACertainChangeBelowTheSmallestEffectIsTheSame) {
  EXPECT_EQ(simulate(100, {with_ratios({1.001, 1.002, 1.003}), 0.02}).verdicts[same], 100);
  EXPECT_EQ(simulate(100, {with_ratios({1.001, 1.002, 1.003}), -0.1}).verdicts[faster], 100);
}

TEST(Paired, OneDisturbedBlockHidesNothing) {
  Paired paired;
  for (const double head : {55.1, 54.8, 55.3, 12.0, 54.9, 55.0, 55.4, 54.6, 55.2, 54.7, 55.0}) {
    paired.blocks.push_back({{head, head}, {50, 50}});
  }
  paired.blocks.insert(paired.blocks.end(), 10, paired.blocks[0]);
  compare_arms(paired, {});
  EXPECT_EQ(paired.verdict, slower);
  EXPECT_NEAR(paired.ratio.value_or(0), 1.1, 0.005);
}

TEST(Paired, AChangeThatIsOnlyJustCertainIsSampledFurther) {
  std::vector<double> ratios = {0.8, 0.81, 0.82, 0.99, 0.98};
  while (ratios.size() < 30) {
    ratios.push_back(1.05 + 0.005 * static_cast<double>(ratios.size()));
  }
  Paired paired{.blocks = with_ratios(ratios)};
  compare_arms(paired, {});
  EXPECT_EQ(paired.verdict, slower);
  EXPECT_FALSE(is_settled(paired.blocks, {}, true));
}

TEST(Paired, ASlowdownOfOnlySomeSamplesIsCaught) {
  Paired paired{.blocks = Blocks(6, {{50, 70}, {50, 50}})};
  compare_arms(paired, {});
  EXPECT_EQ(paired.verdict, slower);
}

TEST(Paired, ASlowerBestSampleDoesNotOverruleTheStatistic) {
  Paired paired;
  for (const double slow : {74, 76, 78, 80, 82, 84, 86, 77, 83}) {
    paired.blocks.push_back({{50, 50}, {20, slow}});
  }
  compare_arms(paired, {});
  EXPECT_EQ(paired.verdict, unsure);
}

// Noise with two far modes and nothing between them fits no t distribution.
TEST(Evidence, HoldsItsRiskForEveryPatternOfSigns) {
  constexpr int count = 13;
  constexpr double risk = 0.01;
  int excluded = 0;
  for (int signs = 0; signs < 1 << count; ++signs) {
    std::vector<double> figures(count);
    for (int at = 0; at < count; ++at) {
      figures[at] = ((signs >> at) % 2 == 0 ? 1 : -1) * (0.5 + at * 1e-3);
    }
    excluded += static_cast<int>(Evidence(figures, risk).excludes_zero(risk));
  }
  EXPECT_THAT(excluded / (2.0 * (1 << count)),
              testing::AllOf(testing::Le(risk), testing::Gt(risk / 2)));
}

TEST(Paired, CalibrationNamesASlowdownThatIsThenCaught) {
  const Blocks noise = recorded("load");
  EXPECT_GE(simulate(500, {noise, noise_of(noise, {}, 24).detectable}).verdicts[slower], 475);
}

}  // namespace
}  // namespace framegate
