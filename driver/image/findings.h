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
  Tolerance tolerance;
};

struct Findings {
  std::vector<Region> regions;  // top to bottom
  std::vector<Box> moved;       // where content that moved now is
  Mask differing;               // pixels that are not just content that moved
};

Findings find_regions(const Differences& differences, VisionSource vision);

}  // namespace framegate::image
