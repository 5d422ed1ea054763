#pragma once

#include <string>
#include <vector>

#include "results/results.h"

// The paired test, which docs/against.md explains. Its unit of evidence is a block: both trees
// are restarted between blocks, so the luck of one process is noise and not a finding.

namespace framegate {

// Fewer blocks never give a verdict but `unsure`.
inline constexpr int fewest_blocks = 6;
inline constexpr int most_blocks = 120;

struct PairedTest {
  double smallest_effect = 0.03;
  int comparisons = 1;  // metrics that share the run's 0.1% risk of a false `slower`
  std::string stat = "mean";
  bool higher_is_better = false;
};

PairedTest paired_test(const BaseInfo& base, const MetricResult& metric);

// Fills in the ratio, its interval and the verdict from the blocks. With none, the metric is new.
void compare_arms(Paired& paired, const PairedTest& test);

// Whether more blocks are of no use. The risk holds only for a caller that stops when this says
// so, or at a time limit. One in a hurry gives up on a metric that is unlikely to prove slower.
bool is_settled(const std::vector<Block>& blocks, const PairedTest& test, bool hurried);

// From a tree against itself, for a gate that has time for `affordable` blocks.
Noise noise_of(const std::vector<Block>& blocks, const PairedTest& test, int affordable);

}  // namespace framegate
