#pragma once

#include <vector>

#include "image/bits.h"
#include "image/pictures.h"

namespace framegate::image {

struct Move {
  Point by;
  Box to;  // where the content now is

  Box from() const { return to.shifted(Point{} - by); }
};

// Finds content that is in both images, at different places. The best supported comes first.
std::vector<Move> find_moves(const Pictures& pictures, const Mask& changed, int64_t changed_count);

}  // namespace framegate::image
