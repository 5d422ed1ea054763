#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace framegate::image {

static_assert(std::endian::native == std::endian::little);

// Red in the lowest byte, alpha in the highest.
using Pixel = uint32_t;

// Every row of pixels or of filtered bytes may be read this far past its end, and every row that a
// kernel fills may be written so far too.
constexpr size_t row_slack = 64;

constexpr int channel(Pixel pixel, int index) {
  return static_cast<int>(pixel >> (8 * index) & 0xff);
}

constexpr int alpha(Pixel pixel) {
  return channel(pixel, 3);
}

// From a row of 3 (RGB) or 4 (RGBA) channels.
inline Pixel pixel_at(const uint8_t* row, int x, int channels) {
  Pixel pixel = 0;
  std::memcpy(&pixel, row + static_cast<ptrdiff_t>(x) * channels, sizeof pixel);
  return channels == 3 ? pixel | 0xff000000 : pixel;
}

// The largest difference in any channel, in levels.
inline int distance(Pixel first, Pixel second) {
  int largest = 0;
  for (int index = 0; index < 4; ++index) {
    largest = std::max(largest, std::abs(channel(first, index) - channel(second, index)));
  }
  return largest;
}

// Dithering and rounding move a pixel by up to this much.
constexpr int noise_levels = 2;

inline bool alike(Pixel first, Pixel second) {
  return first == second || distance(first, second) <= noise_levels;
}

// Like distance(), but colour counts only as far as it is opaque.
inline int visible_distance(Pixel first, Pixel second) {
  const int opacity = std::max(alpha(first), alpha(second));
  return std::max(std::abs(alpha(first) - alpha(second)),
                  (distance(first, second) * opacity + 254) / 255);
}

// Pixels `begin` up to but not including `end` of row `y`.
struct Span {
  int y = 0;
  int begin = 0;
  int end = 0;
};

struct Point {
  int x = 0;
  int y = 0;

  auto operator<=>(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
};

}  // namespace framegate::image
