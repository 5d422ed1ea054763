#pragma once

#include <algorithm>

#include "image/pixel.h"

namespace framegate::image {

// In pixels of the image, from its top left corner.
struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static Box between(int left, int top, int right, int bottom) {
    return {left, top, std::max(0, right - left), std::max(0, bottom - top)};
  }

  bool operator==(const Box&) const = default;
  int right() const { return x + width; }
  int bottom() const { return y + height; }
  int64_t area() const { return int64_t{width} * height; }
  bool empty() const { return width == 0 || height == 0; }
  bool holds(Point at) const { return at.x >= x && at.y >= y && at.x < right() && at.y < bottom(); }

  Box shifted(Point by) const { return {x + by.x, y + by.y, width, height}; }
  Box grown(int across, int down) const {
    return {x - across, y - down, width + 2 * across, height + 2 * down};
  }
  Box overlap(const Box& other) const {
    return between(std::max(x, other.x), std::max(y, other.y), std::min(right(), other.right()),
                   std::min(bottom(), other.bottom()));
  }

  void include(const Box& other) {
    if (empty()) {
      *this = other;
    } else if (!other.empty()) {
      *this = between(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                      std::max(bottom(), other.bottom()));
    }
  }
  void include(Point at) { include(Box{at.x, at.y, 1, 1}); }
};

}  // namespace framegate::image
