// The YIQ metric is Kotsarenko and Ramos's, and the test for anti-aliasing is Vysniauskas's, both
// as Playwright applies them. Counts agree to the pixel only if every rounding does: keep to
// doubles, in this order of operations, with no fused multiply-add.

#include "image/playwright_rule.h"

namespace framegate::image {
namespace {

constexpr double largest_delta = 35215;

struct Colour {
  double red;
  double green;
  double blue;

  double y() const { return red * 0.29889531 + green * 0.58662247 + blue * 0.11448223; }
  double i() const { return red * 0.59597799 - green * 0.2741761 - blue * 0.32180189; }
  double q() const { return red * 0.21147017 - green * 0.52261711 + blue * 0.31114694; }
};

Colour over_white(Pixel pixel) {
  const auto level = [&](int index) -> double {
    const int value = channel(pixel, index);
    return alpha(pixel) == 255 ? value : 255 + (value - 255) * (alpha(pixel) / 255.0);
  };
  return {level(0), level(1), level(2)};
}

double delta(Pixel first, Pixel second) {
  const Colour one = over_white(first);
  const Colour other = over_white(second);
  const double y = one.y() - other.y();
  const double i = one.i() - other.i();
  const double q = one.q() - other.q();
  return 0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q;
}

// Three neighbours or more are identical to it. The image's border stands for one.
bool in_flat_area(const Window& image, Point at) {
  const Pixel own = image[at];
  int twins = image.on_border(at) ? 1 : 0;
  return image.any_around(
      at, [&](Point near) { return image[near] == own && near != at && ++twins >= 3; });
}

// It lies on a slope of brightness, one end of which is a flat area in both images.
bool is_antialiased(const Window& image, const Window& other, Point at) {
  if (in_flat_area(image, at)) {
    return false;
  }
  const double own = over_white(image[at]).y();
  int level = image.on_border(at) ? 1 : 0;
  double rise = 0;
  double fall = 0;
  Point brightest;
  Point darkest;
  const bool too_level = image.any_around(at, [&](Point near) {
    const double step = over_white(image[near]).y() - own;
    if (step > rise) {
      rise = step;
      brightest = near;
    } else if (step < fall) {
      fall = step;
      darkest = near;
    }
    return step == 0 && near != at && ++level >= 3;
  });
  const auto is_anchor = [&](Point end) {
    return in_flat_area(image, end) && in_flat_area(other, end);
  };
  return !too_level && rise != 0 && fall != 0 && (is_anchor(brightest) || is_anchor(darkest));
}

}  // namespace

PlaywrightRule::PlaywrightRule(const Window& expected, const Window& actual, double threshold)
    : expected_(expected), actual_(actual), limit_(largest_delta * threshold * threshold) {}

bool PlaywrightRule::counts(Point at) {
  if (expected_[at] != last_expected_ || actual_[at] != last_actual_) {
    last_expected_ = expected_[at];
    last_actual_ = actual_[at];
    last_apart_ = delta(last_expected_, last_actual_) > limit_;
  }
  return last_apart_ && !is_antialiased(expected_, actual_, at) &&
         !is_antialiased(actual_, expected_, at);
}

}  // namespace framegate::image
