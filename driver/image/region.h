#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "image/box.h"

namespace framegate::image {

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

}  // namespace framegate::image
