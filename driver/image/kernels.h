#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace framegate::image {

enum class Filter : uint8_t { none, sub, up, average, paeth };

// The inner loops, on rows of 3 or 4 channels. All rows have row_slack.
struct Kernels {
  const char* name;
  // Undoes a PNG filter on `size` bytes. `above` is the finished row before this one.
  void (*unfilter)(Filter filter, int channels, const uint8_t* filtered, const uint8_t* above,
                   uint8_t* out, size_t size);
  void (*add_alpha)(const uint8_t* rgb, uint8_t* rgba, int width);
  // Fills words_for(width) words. Sets the bit of each pixel that is more than `floor` levels apart
  // in some channel, or that differs at all and is not opaque. True if there is one of the latter.
  bool (*mark)(const uint8_t* first, const uint8_t* second, int channels, int width, uint8_t floor,
               uint64_t* bits);
};

// The reference, in plain C++.
extern const Kernels scalar_kernels;

// All that this processor can run, fastest first.
std::vector<const Kernels*> supported_kernels();

inline const Kernels& kernels() {
  static const Kernels& fastest = *supported_kernels().front();
  return fastest;
}

// What a PNG filter expects a byte to be, from its neighbours.
inline uint8_t predict(Filter filter, uint8_t left, uint8_t above, uint8_t corner) {
  switch (filter) {
    case Filter::none:
      return 0;
    case Filter::sub:
      return left;
    case Filter::up:
      return above;
    case Filter::average:
      return (left + above) / 2;
    case Filter::paeth:
      break;
  }
  // In 16 bits, so that loops over this vectorise well.
  const auto size = [](int16_t step) { return std::max<int16_t>(step, -step); };
  const int16_t from_left = size(above - corner);
  const int16_t from_above = size(left - corner);
  const int16_t from_corner = size(left + above - 2 * corner);
  const uint8_t other = from_above <= from_corner ? above : corner;
  return from_left <= std::min(from_above, from_corner) ? left : other;
}

}  // namespace framegate::image
