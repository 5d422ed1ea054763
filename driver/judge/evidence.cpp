#include "judge/evidence.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace framegate {
namespace {

using Offsets = std::vector<double>;  // from the centre, nearest first

// Wilcoxon's ranks, of which the upper two thirds weigh alike.
int weight(size_t rank, size_t count) {
  return static_cast<int>(std::min(rank + 1, (count + 2) / 3));
}

double signed_ranks(const Offsets& offsets) {
  int sum = 0;
  for (size_t rank = 0; rank < offsets.size(); ++rank) {
    const int sign = static_cast<int>(offsets[rank] > 0) - static_cast<int>(offsets[rank] < 0);
    sum += sign * weight(rank, offsets.size());
  }
  return sum;
}

// The sum that is exceeded with at most this risk where each sign is a coin's toss.
double critical_ranks(size_t count, double risk) {
  std::vector<double> chance = {1};  // of each total weight of the negative signs
  for (size_t rank = 0; rank < count; ++rank) {
    const auto step = static_cast<size_t>(weight(rank, count));
    chance.resize(chance.size() + step);
    for (size_t total = chance.size(); total-- > 0;) {
      chance[total] = (chance[total] + (total >= step ? chance[total - step] : 0)) / 2;
    }
  }
  std::partial_sum(chance.begin(), chance.end(), chance.begin());
  const auto too_likely = std::ranges::upper_bound(chance, risk) - chance.begin();
  return static_cast<double>(std::ssize(chance) - 1 - 2 * too_likely);
}

// As in Huber's estimate, a far figure counts only as much as a fairly far one.
double clipped_t(const Offsets& offsets) {
  constexpr double clip_in_medians = 2.5;
  const double clip = clip_in_medians * std::abs(offsets[offsets.size() / 2]);
  const auto count = static_cast<double>(offsets.size());
  double sum = 0;
  double squares = 0;
  for (const double offset : offsets) {
    const double clipped = std::clamp(offset, -clip, clip);
    sum += clipped;
    squares += clipped * clipped;
  }
  const double variance = std::max((squares - sum * sum / count) / (count - 1), 1e-24);
  return sum / std::sqrt(variance * count);
}

double critical_t(size_t count, double risk) {
  const boost::math::students_t distribution(static_cast<double>(count - 1));
  return quantile(complement(distribution, risk));
}

}  // namespace

// Ranks assume nothing of the noise, but n signs never prove more than one in 2^n.
Evidence::Evidence(std::vector<double> figures, double least_risk)
    : figures_(std::move(figures)),
      by_rank_(std::exp2(-static_cast<double>(size())) * 16 <= least_risk) {}

bool Evidence::excludes_zero(double risk) const {
  return std::abs(score(0)) > critical(risk);
}

double Evidence::score(double centre) const {
  Offsets offsets = figures_;
  for (double& offset : offsets) {
    offset -= centre;
  }
  std::ranges::stable_sort(offsets, {}, [](double offset) { return std::abs(offset); });
  return by_rank_ ? signed_ranks(offsets) : clipped_t(offsets);
}

double Evidence::critical(double risk) const {
  // Half a step up, so that a sum which only equals it is inside the interval at both ends.
  return by_rank_ ? critical_ranks(size(), risk) + 0.5 : critical_t(size(), risk);
}

// By bisection: the score falls as the centre rises.
double Evidence::solve(double wanted_score) const {
  double below = -30;
  double above = 30;
  for (int step = 0; step < 36; ++step) {
    const double middle = (below + above) / 2;
    (score(middle) > wanted_score ? below : above) = middle;
  }
  return (below + above) / 2;
}

}  // namespace framegate
