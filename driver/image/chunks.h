#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "image/png.h"

namespace framegate::image {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
// Private, ancillary and marked unsafe to copy, so that editors drop it.
constexpr std::string_view stamp_chunk = "fgSH";

enum class ColourType : uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

// A file whose structure and checksums are sound. Its pixel data has not been looked at.
struct Chunks {
  Png png;
  Size size;
  int bit_depth = 0;
  ColourType colour_type = ColourType::rgb;
  bool interlaced = false;
  std::string_view header;
  std::string_view palette;
  std::string_view transparency;
  std::string_view stamp;
  std::vector<std::string_view> data;
};

// Throws BadInput.
Chunks read_chunks(Png png);

BadInput corrupt(Png png, std::string_view cause);

// The signature and header of a file of 8 bits a sample.
std::string begin_png(Size size, ColourType colour_type);
void append_chunk(std::string& file, std::string_view type, std::string_view content);
void append_big_endian(std::string& bytes, uint32_t value);

}  // namespace framegate::image
