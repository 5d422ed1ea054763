#pragma once

#include <string_view>
#include <vector>

#include "plan/protocol.h"
#include "results/results.h"

namespace framegate {

struct StillDifference {
  bool same = true;
  std::int64_t pixels = 0;
  std::string message;
  std::vector<RegionResult> regions;
  std::string diff;  // a PNG, or for a terminal the rows whose text differs
};

// By the still's own rule. Pure, and safe on any thread. Throws BadInput, which names
// `expected_name` where that file is not sound.
StillDifference compare_still(const StillPlan& still, std::string_view expected,
                              std::string_view expected_name, const Capture& capture);

// The elements of an unsettled capture, as regions.
std::vector<RegionResult> restless_regions(const Capture& capture);

}  // namespace framegate
