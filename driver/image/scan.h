#pragma once

#include <functional>

#include "image/compare.h"
#include "image/decoder.h"
#include "image/tally.h"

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

struct ScanOutput {
  Tally tally;
  // If set, takes each pair of rows in turn. They are valid during the call.
  std::function<void(const uint8_t* expected, const uint8_t* actual)> on_rows;
};

// Decodes both images, and judges each row as it arrives. Throws BadInput.
Comparison scan(const Pair& pair, const Tolerance& tolerance, Threads threads, ScanOutput& output);

}  // namespace framegate::image
