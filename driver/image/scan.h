#pragma once

#include <functional>

#include "image/bits.h"
#include "image/compare.h"
#include "image/decoder.h"

namespace framegate::image {

// Two files, and the layout that holds either.
struct Pair {
  // Throws BadInput.
  Pair(Png expected_file, Png actual_file);

  // The verdict, where it needs no decoding.
  std::optional<Comparison> foregone() const;

  Chunks expected;
  Chunks actual;
  Layout layout;
};

// What a caller wants beyond the verdict.
struct ScanOutput {
  Mask* counted = nullptr;
  // Each pair of rows in turn, valid during the call.
  std::function<void(const uint8_t* expected, const uint8_t* actual)> on_rows;
  std::function<void()> on_first_count;
};

// Differences of up to so many levels between opaque pixels never count.
int floor_of(const Tolerance& tolerance);

// Decodes both images, and judges each row as it arrives. Throws BadInput.
Comparison scan(const Pair& pair, const Tolerance& tolerance, Threads threads,
                const ScanOutput& output = {});

}  // namespace framegate::image
