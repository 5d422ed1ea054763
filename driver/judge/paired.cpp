#include "judge/paired.h"

#include <algorithm>
#include <array>
#include <cmath>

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
constexpr double hunch_risk = 0.05;         // for choices that decide no verdict

double certain_risk(const PairedTest& test) {
  return false_alarm_risk / look_count / std::max(test.comparisons, 1);
}

// Each block's log ratio, signed so that above zero is worse. Where the trees are alike, the
// random order of the arms makes these symmetric about zero.
std::vector<double> changes_of(const std::vector<Block>& blocks, const PairedTest& test) {
  constexpr double tiny = 1e-6;  // lets a time of zero compare
  std::vector<double> changes;
  for (const Block& block : blocks) {
    const double change = std::log((statistic(block.head, test.stat) + tiny) /
                                   (statistic(block.base, test.stat) + tiny));
    changes.push_back(test.higher_is_better ? -change : change);
  }
  return changes;
}

struct Finding {
  double estimate = 0;
  double low = 0;
  double high = 0;
  PairedVerdict verdict = PairedVerdict::unsure;
};

Finding find(const std::vector<double>& changes, const PairedTest& test) {
  if (changes.size() < 2) {
    return {.estimate = changes.at(0), .low = -30, .high = 30};
  }
  const Evidence evidence(changes, certain_risk(test));
  Finding found{.estimate = evidence.estimate(),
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

}  // namespace

PairedTest paired_test(const BaseInfo& base, const MetricResult& metric) {
  return {base.smallest_effect, base.comparisons, metric.stat, metric.higher_is_better};
}

void compare_arms(Paired& paired, const PairedTest& test) {
  if (paired.blocks.empty()) {
    paired = {.verdict = PairedVerdict::fresh};
    return;
  }
  const Finding found = find(changes_of(paired.blocks, test), test);
  const auto ratio = [&](double change) {
    return std::round(std::exp(test.higher_is_better ? -change : change) * 1e6) / 1e6;
  };
  paired.ratio = ratio(found.estimate);
  paired.low = std::min(ratio(found.low), ratio(found.high));
  paired.high = std::max(ratio(found.low), ratio(found.high));
  paired.verdict = found.verdict;
  std::vector<double> base;
  for (const Block& block : paired.blocks) {
    base.insert(base.end(), block.base.begin(), block.base.end());
  }
  paired.base_value = statistic(base, test.stat);
}

bool is_settled(const std::vector<Block>& blocks, const PairedTest& test, bool hurried) {
  if (std::ranges::find(looks, std::ssize(blocks)) == looks.end()) {
    return false;
  }
  const std::vector<double> changes = changes_of(blocks, test);
  const Evidence evidence(changes, certain_risk(test));
  const double effect = std::log1p(test.smallest_effect);
  switch (find(changes, test).verdict) {
    case PairedVerdict::slower:
      // A certain change near the smallest effect may yet turn out to lie below it.
      return evidence.low(hunch_risk) > effect;
    case PairedVerdict::unsure:
      return hurried && evidence.high(hunch_risk) < effect;
    default:
      return true;
  }
}

Noise noise_of(const std::vector<Block>& blocks, const PairedTest& test, int affordable) {
  const auto count = static_cast<double>(blocks.size());
  const double spread = summarise(changes_of(blocks, test)).stddev * std::sqrt(count / (count - 1));
  const int planned = std::clamp(affordable, fewest_blocks, most_blocks);
  const double error = spread / std::sqrt(planned);
  const double certain = critical_t(planned, certain_risk(test)) * error;
  const double caught =
      std::max(certain, std::log1p(test.smallest_effect)) + critical_t(planned, hunch_risk) * error;
  return {.floor = tidy(spread), .detectable = tidy(std::expm1(caught))};
}

}  // namespace framegate
