#include "image/region.h"

#include <fmt/core.h>

#include <array>

namespace framegate::image {

std::string_view name_of(RegionKind kind) {
  constexpr std::array names{"moved", "recoloured", "added", "removed", "changed"};
  return names.at(static_cast<size_t>(kind));
}

std::string describe(const Region& region) {
  if (region.kind == RegionKind::recoloured) {
    return fmt::format("recoloured from {} to {}", region.from, region.to);
  }
  if (region.kind != RegionKind::moved) {
    return std::string(name_of(region.kind));
  }
  const auto across =
      fmt::format("{} px {}", std::abs(region.dx), region.dx < 0 ? "left" : "right");
  const auto down = fmt::format("{} px {}", std::abs(region.dy), region.dy < 0 ? "up" : "down");
  if (region.dx != 0 && region.dy != 0) {
    return fmt::format("moved by {} and {}", across, down);
  }
  return "moved by " + (region.dx != 0 ? across : down);
}

}  // namespace framegate::image
