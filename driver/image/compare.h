#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "image/png.h"

namespace framegate::image {

// docs/comparison.md defines each. Users spell `standard` as "default".
enum class Rule { standard, playwright, exact };

// Throws BadInput.
Rule parse_rule(std::string_view name);

struct Tolerance {
  Rule rule = Rule::standard;
  double threshold = 0.2;  // 0 to 1
  // How many differing pixels pass. With both the stricter holds; with neither, none pass.
  std::optional<int64_t> max_pixels;
  std::optional<double> max_ratio;
};

struct Comparison {
  bool same = true;    // never, when the sizes differ
  int64_t pixels = 0;  // those that differ under the rule
  Size expected;
  Size actual;
};

// A caller that has one pair to compare, and a core to spare, asks for two.
enum class Threads { one, two };

// Pure, and safe to call from any thread. Holds a few rows at a time, whatever the height.
// Throws BadInput, which names the file and the cause.
Comparison compare(Png expected, Png actual, const Tolerance& tolerance = {},
                   Threads threads = Threads::one);

}  // namespace framegate::image
