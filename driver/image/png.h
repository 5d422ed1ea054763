#pragma once

#include <cstdint>
#include <string_view>

namespace framegate::image {

// The bytes of a PNG file, borrowed. Errors about it begin with `name`.
struct Png {
  std::string_view bytes;
  std::string_view name = "image";
};

struct Size {
  int width = 0;
  int height = 0;

  int64_t area() const { return int64_t{width} * height; }
  bool operator==(const Size&) const = default;
};

// Larger images are refused from their header.
constexpr int max_side = 1'000'000;
constexpr int64_t max_area = 500'000'000;

// Checks the file's structure and checksums, and decodes nothing. Throws BadInput.
Size size_of(Png png);

}  // namespace framegate::image
