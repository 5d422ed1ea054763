#include "image/bits.h"
#include "image/kernels.h"

namespace framegate::image {
namespace {

void unfilter(Filter filter, int channels, const uint8_t* filtered, const uint8_t* above,
              uint8_t* out, size_t size) {
  const size_t step = channels;
  for (size_t at = 0; at < size; ++at) {
    const int left = at < step ? 0 : out[at - step];
    const int corner = at < step ? 0 : above[at - step];
    out[at] = static_cast<uint8_t>(filtered[at] + predict(filter, left, above[at], corner));
  }
}

void add_alpha(const uint8_t* rgb, uint8_t* rgba, int width) {
  for (int x = 0; x < width; ++x) {
    const Pixel pixel = pixel_at(rgb, x, 3);
    std::memcpy(rgba + sizeof pixel * x, &pixel, sizeof pixel);
  }
}

bool mark(const uint8_t* first, const uint8_t* second, int channels, int width, uint8_t floor,
          uint64_t* bits) {
  std::fill_n(bits, words_for(width), 0);
  bool any_translucent = false;
  for (int x = 0; x < width; ++x) {
    const Pixel one = pixel_at(first, x, channels);
    const Pixel other = pixel_at(second, x, channels);
    const bool translucent = one != other && alpha(one & other) != 255;
    if (translucent || distance(one, other) > floor) {
      bits[x / 64] |= uint64_t{1} << (x % 64);
    }
    any_translucent |= translucent;
  }
  return any_translucent;
}

}  // namespace

const Kernels scalar_kernels{"scalar", unfilter, add_alpha, mark};

}  // namespace framegate::image
