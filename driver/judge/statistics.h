#pragma once

#include <string_view>
#include <vector>

#include "results/results.h"

// Each of these needs at least one sample.

namespace framegate {

Summary summarise(std::vector<double> samples);

// "mean", "median", "p90", "p95" or "max". Percentiles go by nearest rank. Throws BadInput.
double statistic(const Summary& summary, std::string_view stat);
double statistic(const std::vector<double>& samples, std::string_view stat);

// Moves running means on by their `count`th set of figures.
void add_to_means(Figures& means, const Figures& figures, size_t count);

// Ten significant digits: enough for any budget, and free of binary noise in a file.
double tidy(double value);

}  // namespace framegate
