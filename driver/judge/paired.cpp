#include "judge/paired.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>

#include "judge/evidence.h"
#include "judge/statistics.h"

namespace framegate {
namespace {

// The numbers of blocks at which sampling may stop early. With the look at the time limit, they
// share each risk equally (Bonferroni), so the risks hold whenever it stops.
constexpr std::array looks = {fewest_blocks, 9, 14, 21, 30, 44, 66};
constexpr double look_count = looks.size() + 1;
constexpr double false_alarm_risk = 0.001;  // of a run
constexpr double interval_risk = 0.025;     // of each end of a metric's interval
constexpr double margin_to_stop = 50;  // by which a `slower` beats its risk, to end sampling early
constexpr double hunch_risk = 0.05;    // for choices that decide no verdict

// A block is read in two ways. The metric's own statistic sees a slowdown of only some samples.
// The best sample sees one of all, through the disturbances of a shared machine.
enum class View { statistic, best };
constexpr std::array views = {View::statistic, View::best};

// Drops the digits that bisection leaves open.
double rounded(double value) {
  return std::round(value * 1e6) / 1e6;
}

double certain_risk(const PairedTest& test) {
  return false_alarm_risk / look_count / views.size() / std::max(test.comparisons, 1);
}

// Each block's log ratio, signed so that above zero is worse. Where the trees are alike, the
// random order of the arms makes these symmetric about zero.
std::vector<double> changes_of(const std::vector<Block>& blocks, const PairedTest& test,
                               View view) {
  const auto figure = [&](const std::vector<double>& samples) {
    constexpr double tiny = 1e-6;  // lets a time of zero compare
    const auto [least, most] = std::ranges::minmax(samples);
    const double best = test.higher_is_better ? most : least;
    return (view == View::best ? best : statistic(samples, test.stat)) + tiny;
  };
  std::vector<double> changes;
  for (const Block& block : blocks) {
    const double change = std::log(figure(block.head) / figure(block.base));
    changes.push_back(test.higher_is_better ? -change : change);
  }
  return changes;
}

struct Finding {
  Evidence evidence;
  double estimate = 0;
  double low = -30;
  double high = 30;
  PairedVerdict verdict = PairedVerdict::unsure;
};

Finding find_in(const std::vector<double>& changes, const PairedTest& test) {
  const Evidence evidence(changes, certain_risk(test));
  if (changes.size() < 2) {
    return {.evidence = evidence, .estimate = changes.at(0)};
  }
  Finding found{.evidence = evidence,
                .estimate = evidence.estimate(),
                .low = evidence.low(interval_risk / look_count),
                .high = evidence.high(interval_risk / look_count)};
  // The interval leaves out "no change" only where that is certain.
  const bool enough = changes.size() >= fewest_blocks;
  if (!enough || !evidence.excludes_zero(certain_risk(test))) {
    found.low = std::min(found.low, 0.0);
    found.high = std::max(found.high, 0.0);
  }
  const double effect = std::log1p(test.smallest_effect);
  if (found.low > 0 && found.estimate > effect) {
    found.verdict = PairedVerdict::slower;
  } else if (found.high < 0 && found.estimate < -effect) {
    found.verdict = PairedVerdict::faster;
  } else if (enough && found.low >= -effect && found.high <= effect) {
    found.verdict = PairedVerdict::same;
  }
  return found;
}

Finding find_in_views(const std::vector<Block>& blocks, const PairedTest& test) {
  Finding own = find_in(changes_of(blocks, test, View::statistic), test);
  if (own.verdict != PairedVerdict::unsure) {
    return own;
  }
  Finding best = find_in(changes_of(blocks, test, View::best), test);
  const bool moved = best.verdict == PairedVerdict::slower || best.verdict == PairedVerdict::faster;
  const bool agrees = own.low <= best.estimate && best.estimate <= own.high;
  return moved && agrees ? best : own;
}

Block pooled(const std::vector<Block>& blocks) {
  Block all;
  for (const Block& block : blocks) {
    all.head.insert(all.head.end(), block.head.begin(), block.head.end());
    all.base.insert(all.base.end(), block.base.begin(), block.base.end());
  }
  return all;
}

// The tests discount a far block, which may be a rare stall that only the head has. That proves no
// slowdown, but it must not let the metric off its budget.
Finding find(const std::vector<Block>& blocks, const PairedTest& test) {
  constexpr double most_pooled_excess = 0.25;
  Finding found = find_in_views(blocks, test);
  if (found.verdict != PairedVerdict::slower &&
      changes_of({pooled(blocks)}, test, View::statistic)[0] >
          std::log1p(test.smallest_effect + most_pooled_excess)) {
    found.verdict = PairedVerdict::unsure;
  }
  return found;
}

// By how much the head must be worse for these blocks to prove it.
double provable_change(const std::vector<Block>& blocks, const PairedTest& test) {
  double least = std::numeric_limits<double>::infinity();
  for (const View view : views) {
    const Evidence evidence(changes_of(blocks, test, view), certain_risk(test));
    least = std::min(least, std::max(-evidence.low(certain_risk(test)),
                                     std::log1p(test.smallest_effect) - evidence.estimate()));
  }
  return least;
}

}  // namespace

PairedTest paired_test(const BaseInfo& base, const MetricResult& metric) {
  return {base.smallest_effect, base.comparisons, metric.stat, metric.higher_is_better};
}

void compare_arms(Paired& paired, const PairedTest& test) {
  if (paired.blocks.empty()) {
    paired = {.verdict = PairedVerdict::fresh};
    return;
  }
  const Finding found = find(paired.blocks, test);
  const auto ratio = [&](double change) {
    return rounded(std::exp(test.higher_is_better ? -change : change));
  };
  paired.ratio = ratio(found.estimate);
  paired.low = std::min(ratio(found.low), ratio(found.high));
  paired.high = std::max(ratio(found.low), ratio(found.high));
  paired.verdict = found.verdict;
  paired.base_value = statistic(pooled(paired.blocks).base, test.stat);
}

bool is_settled(const std::vector<Block>& blocks, const PairedTest& test, bool hurried) {
  if (std::ranges::find(looks, std::ssize(blocks)) == looks.end()) {
    return false;
  }
  const Finding found = find(blocks, test);
  const double effect = std::log1p(test.smallest_effect);
  switch (found.verdict) {
    case PairedVerdict::slower:
      // A change that is only just certain may be a streak, or lie below the smallest effect.
      return found.evidence.excludes_zero(certain_risk(test) / margin_to_stop) &&
             found.evidence.low(hunch_risk) > effect;
    case PairedVerdict::unsure:
      return hurried &&
             found.evidence.high(hunch_risk) < (found.estimate < effect / 2 ? 2 : 1) * effect;
    default:
      return true;
  }
}

Noise noise_of(const std::vector<Block>& blocks, const PairedTest& test, int affordable) {
  const auto count = static_cast<double>(blocks.size());
  const double spread =
      summarise(changes_of(blocks, test, View::statistic)).stddev * std::sqrt(count / (count - 1));

  // Runs are drawn from these blocks. One in 50 may miss, since so few blocks hide rare noise.
  constexpr int runs = 200;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the same blocks give the same figure.
  std::mt19937 random(1);
  std::vector<double> provable(runs);
  for (double& change : provable) {
    std::vector<Block> drawn(std::clamp(affordable, fewest_blocks, most_blocks));
    for (Block& block : drawn) {
      block = blocks[random() % blocks.size()];
      if (random() % 2 == 0) {
        std::swap(block.head, block.base);
      }
    }
    change = provable_change(drawn, test);
  }
  std::ranges::sort(provable);
  return {.floor = tidy(spread), .detectable = rounded(std::expm1(provable[runs - runs / 50]))};
}

}  // namespace framegate
