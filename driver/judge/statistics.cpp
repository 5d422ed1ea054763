#include "judge/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace framegate {

Summary summarise(std::vector<double> samples) {
  std::ranges::sort(samples);
  const size_t size = samples.size();
  const auto count = static_cast<double>(size);
  const auto percentile = [&](size_t percent) { return samples.at((size * percent - 1) / 100); };
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double squares = 0;
  for (const double sample : samples) {
    squares += (sample - mean) * (sample - mean);
  }
  return {.count = static_cast<int>(size),
          .min = samples.at(0),
          .max = samples.back(),
          .mean = tidy(mean),
          .stddev = samples[0] == samples.back() ? 0 : tidy(std::sqrt(squares / count)),
          .p50 = tidy(std::midpoint(samples[(size - 1) / 2], samples[size / 2])),
          .p90 = percentile(90),
          .p95 = percentile(95)};
}

double statistic(const Summary& summary, std::string_view stat) {
  for (const auto& [name, value] : {std::pair("mean", summary.mean),
                                    {"median", summary.p50},
                                    {"p90", summary.p90},
                                    {"p95", summary.p95},
                                    {"max", summary.max}}) {
    if (stat == name) {
      return value;
    }
  }
  throw BadInput("'{}' is not one of mean, median, p90, p95, max", stat);
}

double statistic(const std::vector<double>& samples, std::string_view stat) {
  return statistic(summarise(samples), stat);
}

void add_to_means(Figures& means, const Figures& figures, size_t count) {
  for (const auto& [name, figure] : figures) {
    double& mean = means[name];
    mean = tidy(mean + (figure - mean) / static_cast<double>(count));
  }
}

double tidy(double value) {
  const double shift = std::pow(10.0, 9 - std::floor(std::log10(std::abs(value))));
  return std::isfinite(shift) && shift >= 1 ? std::round(value * shift) / shift : value;
}

}  // namespace framegate
