#pragma once

#include <vector>

#include "image/box.h"
#include "image/buffer.h"
#include "image/decoder.h"

namespace framegate::image {

// A decoded image. Equal rows may be one and the same.
struct Picture {
  Layout layout;
  std::vector<const uint8_t*> rows;

  Box box() const { return {0, 0, layout.size.width, layout.size.height}; }
  Pixel operator[](Point at) const { return pixel_at(rows[at.y], at.x, layout.channels); }
  Pixel nearest(Point at) const {
    return (*this)[{std::clamp(at.x, 0, layout.size.width - 1),
                    std::clamp(at.y, 0, layout.size.height - 1)}];
  }

  // Bit 0: the pixel differs from the one to its left. Bit 1: from the one above.
  int edges(Point at) const {
    const Pixel own = (*this)[at];
    return (at.x > 0 && !alike(own, (*this)[{at.x - 1, at.y}]) ? 1 : 0) |
           (at.y > 0 && !alike(own, (*this)[{at.x, at.y - 1}]) ? 2 : 0);
  }
};

// Both images of a pair. Most rows repeat the one above, or the other image's, and take no room.
class Pictures {
 public:
  explicit Pictures(Layout layout) : expected_{layout}, actual_{layout} {}

  void add_rows(const uint8_t* expected, const uint8_t* actual);
  const Picture& expected() const { return expected_; }
  const Picture& actual() const { return actual_; }

 private:
  void add_row(Picture& picture, const uint8_t* row);

  Picture expected_;
  Picture actual_;
  std::vector<Buffer> blocks_;
  size_t block_size_ = 0;
  size_t block_used_ = 0;
};

}  // namespace framegate::image
