// Highway compiles this file once for each instruction set.

#include "image/bits.h"
#include "image/kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/vector_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSSE3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace framegate::image::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::ScalableTag<uint8_t>;
constexpr size_t lanes = hn::MaxLanes(Bytes());
// One pixel, as bytes and widened for arithmetic.
using PixelBytes = hn::FixedTag<uint8_t, 4>;
using PixelWords = hn::FixedTag<int16_t, 4>;
using Words = hn::Vec<PixelWords>;

HWY_INLINE Words load_words(const uint8_t* from) {
  return hn::PromoteTo(PixelWords(), hn::LoadU(PixelBytes(), from));
}

template <Filter filter>
HWY_INLINE Words predict_pixel(Words left, Words above, Words corner) {
  if constexpr (filter == Filter::average) {
    return hn::ShiftRight<1>(left + above);
  } else {
    // Paeth's three distances come down to where one pivot falls, which shortens the chain of
    // instructions that waits on the pixel to the left.
    const Words pivot = (corner + corner + corner - above) - left;
    const Words low = hn::Min(left, above);
    const Words high = hn::Max(left, above);
    return hn::IfThenElse(pivot > low, hn::IfThenElse(high > pivot, corner, low), high);
  }
}

// Average and Paeth: each pixel waits on the one before. But most of a screenshot repeats the row
// above, and a block that provably does is copied.
template <Filter filter, size_t step>
void unfilter_serial(const uint8_t* filtered, const uint8_t* above, uint8_t* out, size_t size) {
  constexpr size_t block = lanes / step * step;
  const Bytes bytes;
  const PixelWords words;
  const hn::Repartition<uint8_t, PixelWords> halves;
  const auto in_block = hn::FirstN(bytes, block);
  const auto in_pixel = hn::FirstN(words, step);
  Words left = hn::Zero(words);
  Words corner = hn::Zero(words);
  for (size_t at = 0; at < size; at += block) {
    const auto upper = hn::LoadU(bytes, above + at);
    auto surprise = hn::LoadU(bytes, filtered + at);
    if constexpr (filter == Filter::average) {
      surprise = hn::Or(surprise, at == 0 ? hn::Set(bytes, 1)
                                          : hn::Xor(upper, hn::LoadU(bytes, above + at - step)));
    }
    if (hn::AllFalse(bytes, hn::And(in_block, surprise != hn::Zero(bytes))) &&
        hn::AllFalse(words, hn::And(in_pixel, left != corner))) {
      hn::StoreU(upper, bytes, out + at);
      left = corner = load_words(above + at + block - step);
      continue;
    }
    for (size_t pixel = at; pixel < at + block; pixel += step) {
      const Words up = load_words(above + pixel);
      // Adding as bytes wraps round, and leaves the high halves zero.
      const auto predicted = hn::BitCast(halves, predict_pixel<filter>(left, up, corner));
      left = hn::BitCast(words, predicted + hn::BitCast(halves, load_words(filtered + pixel)));
      hn::StoreU(hn::DemoteTo(PixelBytes(), left), PixelBytes(), out + pixel);
      corner = up;
    }
  }
}

template <size_t step>
void unfilter_row(Filter filter, const uint8_t* filtered, const uint8_t* above, uint8_t* out,
                  size_t size) {
  switch (filter) {
    case Filter::none:
      std::memcpy(out, filtered, size);
      break;
    case Filter::sub: {
      auto left = hn::Zero(PixelBytes());
      for (size_t at = 0; at < size; at += step) {
        left += hn::LoadU(PixelBytes(), filtered + at);
        hn::StoreU(left, PixelBytes(), out + at);
      }
      break;
    }
    case Filter::up:
      for (size_t at = 0; at < size; at += lanes) {
        hn::StoreU(hn::LoadU(Bytes(), filtered + at) + hn::LoadU(Bytes(), above + at), Bytes(),
                   out + at);
      }
      break;
    case Filter::average:
      unfilter_serial<Filter::average, step>(filtered, above, out, size);
      break;
    case Filter::paeth:
      unfilter_serial<Filter::paeth, step>(filtered, above, out, size);
      break;
  }
}

void unfilter(Filter filter, int channels, const uint8_t* filtered, const uint8_t* above,
              uint8_t* out, size_t size) {
  (channels == 3 ? unfilter_row<3> : unfilter_row<4>)(filter, filtered, above, out, size);
}

void add_alpha(const uint8_t* rgb, uint8_t* rgba, int width) {
  const hn::FixedTag<uint8_t, 16> four_pixels;
  alignas(16) static constexpr uint8_t spread[] = {0, 1, 2, 0, 3, 4,  5,  0,
                                                   6, 7, 8, 0, 9, 10, 11, 0};
  const auto order = hn::Load(four_pixels, spread);
  const auto opaque = hn::BitCast(four_pixels, hn::Set(hn::FixedTag<uint32_t, 4>(), 0xff000000));
  for (ptrdiff_t x = 0; x < width; x += 4) {
    const auto colours = hn::TableLookupBytes(hn::LoadU(four_pixels, rgb + 3 * x), order);
    hn::StoreU(hn::Or(colours, opaque), four_pixels, rgba + 4 * x);
  }
}

HWY_INLINE hn::Vec<Bytes> apart(hn::Vec<Bytes> one, hn::Vec<Bytes> other) {
  return hn::Or(hn::SaturatedSub(one, other), hn::SaturatedSub(other, one));
}

template <size_t step>
bool mark_row(const uint8_t* first, const uint8_t* second, int width, uint8_t floor,
              uint64_t* bits) {
  const Bytes bytes;
  const auto zero = hn::Zero(bytes);
  std::fill_n(bits, words_for(width), 0);
  bool any_translucent = false;
  // A whole vector of pixels is `step` vectors of bytes, which would overrun row_slack. So the last
  // part is left to the scalar kernel.
  const size_t whole = width / lanes * lanes;
  for (size_t x = 0; x < whole; x += lanes) {
    const uint8_t* one = first + x * step;
    const uint8_t* other = second + x * step;
    auto any = zero;
    for (size_t at = 0; at < step * lanes; at += lanes) {
      any = hn::Or(any, hn::Xor(hn::LoadU(bytes, one + at), hn::LoadU(bytes, other + at)));
    }
    if (hn::AllTrue(bytes, any == zero)) {
      continue;
    }
    auto red = zero, green = zero, blue = zero, opacity = zero;
    auto red2 = zero, green2 = zero, blue2 = zero, opacity2 = zero;
    if constexpr (step == 3) {
      hn::LoadInterleaved3(bytes, one, red, green, blue);
      hn::LoadInterleaved3(bytes, other, red2, green2, blue2);
    } else {
      hn::LoadInterleaved4(bytes, one, red, green, blue, opacity);
      hn::LoadInterleaved4(bytes, other, red2, green2, blue2, opacity2);
    }
    const auto levels = hn::Max(hn::Max(apart(red, red2), apart(green, green2)),
                                hn::Max(apart(blue, blue2), apart(opacity, opacity2)));
    auto marked = hn::SaturatedSub(levels, hn::Set(bytes, floor)) != zero;
    if constexpr (step == 4) {
      const auto translucent =
          hn::And(levels != zero, hn::And(opacity, opacity2) != hn::Set(bytes, 255));
      any_translucent |= !hn::AllFalse(bytes, translucent);
      marked = hn::Or(marked, translucent);
    }
    uint64_t word = 0;
    hn::StoreMaskBits(bytes, marked, reinterpret_cast<uint8_t*>(&word));
    bits[x / 64] |= word << (x % 64);
  }
  const size_t done = whole * step;
  const int left = width - static_cast<int>(whole);
  if (std::memcmp(first + done, second + done, left * step) != 0) {
    uint64_t word = 0;
    any_translucent |= scalar_kernels.mark(first + done, second + done, step, left, floor, &word);
    bits[whole / 64] |= word << (whole % 64);
  }
  return any_translucent;
}

bool mark(const uint8_t* first, const uint8_t* second, int channels, int width, uint8_t floor,
          uint64_t* bits) {
  return (channels == 3 ? mark_row<3> : mark_row<4>)(first, second, width, floor, bits);
}

constexpr Kernels table{HWY_TARGET == HWY_AVX2 ? "256-bit" : "128-bit", unfilter, add_alpha, mark};

}  // namespace
}  // namespace framegate::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace framegate::image {

// Highway's own dispatch is in its shared library, which takes as long to start as a whole
// comparison takes to run.
std::vector<const Kernels*> supported_kernels() {
  std::vector<const Kernels*> found;
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma")) {
    found.push_back(&N_AVX2::table);
  }
#endif
#if HWY_TARGETS & HWY_SSSE3
  if (__builtin_cpu_supports("ssse3")) {
    found.push_back(&N_SSSE3::table);
  }
#endif
#if HWY_TARGETS & HWY_NEON
  found.push_back(&N_NEON::table);
#endif
  found.push_back(&scalar_kernels);
  return found;
}

}  // namespace framegate::image
#endif
