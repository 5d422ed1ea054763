#pragma once

#include <vector>

#include "image/bits.h"
#include "image/compare.h"
#include "image/pictures.h"
#include "image/region.h"
#include "image/vision.h"

namespace framegate::image {

// What a scan found.
struct Differences {
  const Pictures& pictures;
  const Mask& changed;
  Comparison comparison;
  int floor;  // pixels that are no more levels apart than this match
};

struct Findings {
  std::vector<Region> regions;  // top to bottom
  Mask moved;                   // changed pixels that a move accounts for
};

Findings find_regions(const Differences& differences, VisionSource vision);

}  // namespace framegate::image
