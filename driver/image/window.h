#pragma once

#include <array>

#include "image/decoder.h"
#include "image/pixel.h"

namespace framegate::image {

// The part of an image that a rule may look at: the row being judged, and two on either side.
class Window {
 public:
  static constexpr int reach = 2;

  explicit Window(Layout layout) : layout_(layout) {}

  void set_row(int y, const uint8_t* row) { rows_[y & 7] = row; }
  const uint8_t* row(int y) const { return rows_[y & 7]; }
  Pixel operator[](Point at) const { return pixel_at(row(at.y), at.x, layout_.channels); }

  bool on_border(Point at) const {
    return at.x == 0 || at.y == 0 || at.x == layout_.size.width - 1 ||
           at.y == layout_.size.height - 1;
  }

  // Calls visit(point) for the 3x3 pixels around `centre` that are in the image, column by column,
  // until it returns true. Whether it did.
  template <typename Visit>
  bool any_around(Point centre, Visit visit) const {
    const int right = std::min(centre.x + 1, layout_.size.width - 1);
    const int bottom = std::min(centre.y + 1, layout_.size.height - 1);
    for (int x = std::max(centre.x - 1, 0); x <= right; ++x) {
      for (int y = std::max(centre.y - 1, 0); y <= bottom; ++y) {
        if (visit(Point{x, y})) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  Layout layout_;
  std::array<const uint8_t*, 8> rows_{};
};

}  // namespace framegate::image
