#pragma once

#include "image/window.h"

namespace framegate::image {

// Whether Playwright counts a pixel: far apart in YIQ, and not taken for anti-aliasing.
class PlaywrightRule {
 public:
  PlaywrightRule(const Window& expected, const Window& actual, double threshold);

  bool counts(Point at);

 private:
  const Window& expected_;
  const Window& actual_;
  double limit_;
  // Flat areas ask about the same two colours again and again.
  Pixel last_expected_ = 0;
  Pixel last_actual_ = 0;
  bool last_apart_ = false;
};

}  // namespace framegate::image
