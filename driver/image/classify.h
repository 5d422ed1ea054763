#pragma once

#include <vector>

#include "image/region.h"

namespace framegate::image {

// One of the differing pixels of a region.
struct Sample {
  Pixel before;
  Pixel after;
  int edges_before;  // as Picture::edges()
  int edges_after;
};

// Sets the kind, and the colours of a recolouring. `surroundings` are pixels just outside its box.
void classify(Region& region, const std::vector<Sample>& samples,
              const std::vector<Pixel>& surroundings);

}  // namespace framegate::image
