#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "image/pixel.h"
#include "image/png.h"

namespace framegate::image {

// For one bit a pixel, with at least one spare bit after the last.
constexpr size_t words_for(int width) {
  return static_cast<size_t>(width) / 64 + 1;
}

// Calls visit(begin, end) for each run of set bits. The last bit must be clear.
template <typename Visit>
void for_each_run(std::span<const uint64_t> words, Visit visit) {
  uint64_t carry = 0;
  int begin = -1;
  for (size_t index = 0; index < words.size(); ++index) {
    const uint64_t word = words[index];
    for (uint64_t flips = word ^ (word << 1 | carry); flips != 0; flips &= flips - 1) {
      const int x = static_cast<int>(index * 64) + std::countr_zero(flips);
      if (begin < 0) {
        begin = x;
      } else {
        visit(begin, x);
        begin = -1;
      }
    }
    carry = word >> 63;
  }
}

// A set of the pixels of an image.
class Mask {
 public:
  explicit Mask(Size size)
      : size_(size), stride_(words_for(size.width)), words_(stride_ * size.height) {}

  Size size() const { return size_; }
  std::span<const uint64_t> row(int y) const { return {&words_[stride_ * y], stride_}; }
  std::span<uint64_t> row(int y) { return {&words_[stride_ * y], stride_}; }

  // False outside the image.
  bool has(Point at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size_.width && at.y < size_.height &&
           (row(at.y)[at.x / 64] >> (at.x % 64) & 1) != 0;
  }

  void add(Point at) { row(at.y)[at.x / 64] |= uint64_t{1} << (at.x % 64); }

  void add(Span span) {
    for (int x = span.begin; x < span.end;) {
      const int count = std::min(64 - x % 64, span.end - x);
      row(span.y)[x / 64] |= ~uint64_t{0} >> (64 - count) << (x % 64);
      x += count;
    }
  }

  // In reading order.
  template <typename Visit>
  void for_each_span(Visit visit) const {
    for (int y = 0; y < size_.height; ++y) {
      for_each_run(row(y), [&](int begin, int end) { visit(Span{y, begin, end}); });
    }
  }

  template <typename Visit>
  void for_each_point(Visit visit) const {
    for_each_span([&](Span span) {
      for (int x = span.begin; x < span.end; ++x) {
        visit(Point{x, span.y});
      }
    });
  }

 private:
  Size size_;
  size_t stride_;
  std::vector<uint64_t> words_;
};

}  // namespace framegate::image
