#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "image/compare.h"

namespace framegate::image {

// In pixels of the image, from its top left corner.
struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Box&) const = default;
};

enum class RegionKind { moved, recoloured, added, removed, changed };

std::string_view name_of(RegionKind kind);

struct Region {
  Box box;
  RegionKind kind = RegionKind::changed;
  int64_t pixels = 0;
  int dx = 0;        // moved: to the right
  int dy = 0;        // moved: down
  std::string from;  // recoloured: #rrggbb, or #rrggbbaa when not opaque
  std::string to;
};

// Such as "moved by 40 px down" or "recoloured from #333333 to #555555".
std::string describe(const Region& region);

struct Explanation {
  Comparison comparison;        // what compare() gives
  std::vector<Region> regions;  // top to bottom; none when the verdict is "same"
  std::string diff_png;         // empty when the verdict is "same"
};

enum class DiffImage { draw, skip };

// Like compare(), and says what changed. Holds both images in memory.
Explanation explain(Png expected, Png actual, const Tolerance& tolerance = {},
                    DiffImage diff_image = DiffImage::draw, Threads threads = Threads::one);

}  // namespace framegate::image
