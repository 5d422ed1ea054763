#pragma once

#include <string>
#include <vector>

#include "image/compare.h"
#include "image/region.h"
#include "image/vision.h"

namespace framegate::image {

struct Explanation {
  Comparison comparison;        // what compare() gives
  std::vector<Region> regions;  // top to bottom; none when the verdict is "same"
  std::string diff_png;         // empty when the verdict is "same"
};

enum class DiffImage { draw, skip };

// Like compare(), and says what changed. Holds both images in memory.
Explanation explain(Png expected, Png actual, const Tolerance& tolerance = {},
                    DiffImage diff_image = DiffImage::draw, Threads threads = Threads::one,
                    VisionSource vision = framegate_vision);

}  // namespace framegate::image
