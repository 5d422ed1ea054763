#pragma once

#include "image/bits.h"

namespace framegate::image {

// The pixels that a rule has counted. Each is added once, in any order.
struct Tally {
  int64_t pixels = 0;
  Mask* mask = nullptr;  // for a caller that also wants to know which

  void add(Span span) {
    pixels += span.end - span.begin;
    if (mask != nullptr) {
      mask->add(span);
    }
  }

  void add(Point at) { add(Span{at.y, at.x, at.x + 1}); }
};

}  // namespace framegate::image
