#pragma once

#include <png.h>

#include <optional>
#include <string>
#include <vector>

#include "image/box.h"
#include "image/decoder.h"

// Images for tests, written and read by libpng alone.

namespace framegate::image {

constexpr Pixel rgb(uint32_t hex, uint32_t opacity = 255) {
  return hex >> 16 | (hex & 0xff00) | (hex & 0xff) << 16 | opacity << 24;
}

constexpr Pixel white = rgb(0xffffff);

struct Format {
  int colour_type = PNG_COLOR_TYPE_RGB;
  int bit_depth = 8;
  bool interlaced = false;
  int filters = PNG_ALL_FILTERS;
  int level = 1;
};

constexpr Format with_alpha{PNG_COLOR_TYPE_RGBA};

struct Canvas {
  Size size;
  std::vector<Pixel> pixels;

  Canvas(int width, int height, Pixel colour = white)
      : size{width, height}, pixels(size.area(), colour) {}
  bool operator==(const Canvas&) const = default;

  Pixel& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.width + x]; }
  Canvas& fill(Box box, Pixel colour);
  // Something like a line of text, 10 px high, that is different for each seed.
  Canvas& write(Point start, int width, unsigned seed, Pixel ink = rgb(0x333333));

  std::string png(Format format = {}) const;
};

// Nothing if libpng refuses the file.
std::optional<Canvas> read_with_libpng(std::string_view bytes);

// Throws BadInput.
Canvas read_with_decoder(std::string_view bytes, Memory memory = Memory::fresh);

}  // namespace framegate::image
