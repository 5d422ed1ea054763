#pragma once

#include <cstdint>

#include "image/box.h"
#include "image/png.h"

namespace framegate::image {

// One byte a pixel, borrowed.
struct Plane {
  uint8_t* data;
  Size size;
  size_t stride;
};

// All that is asked of OpenCV. Loading it takes about as long as comparing two screenshots, so
// `framegate diff` loads these from a module, and only when it has a change to explain.
struct Vision {
  // Numbers the groups of non-zero cells from 1, joining cells that have about `gap` between them.
  // `groups` has one entry a cell. Returns how many there are.
  int (*group)(Plane cells, Size gap, int32_t* groups);
  // Outlines a box, and writes a caption beside it.
  void (*annotate)(Plane canvas, Box box, const char* caption, uint8_t colour, uint8_t ink);
};

// Safe to call from any thread, and more than once.
using VisionSource = const Vision* (*)();

extern "C" const Vision* framegate_vision();

}  // namespace framegate::image
