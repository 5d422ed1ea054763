#pragma once

#include <memory>

#include "image/chunks.h"

namespace framegate::image {

// The shape of the rows that a decoder hands out. Where it is larger than the image, the rest is
// transparent black.
struct Layout {
  Size size;
  int channels = 4;

  size_t row_size() const { return static_cast<size_t>(size.width) * channels; }
  bool operator==(const Layout&) const = default;
};

// RGB for an 8-bit RGB file, and RGBA for every other kind.
Layout layout_of(const Chunks& chunks);

// Inflating a whole image at once is three times as fast as in strips, but not if its buffer must
// first be faulted in, as in a process that compares one pair and ends.
enum class Memory { reused, fresh };

// Reads a PNG from top to bottom, at 8 bits a channel. Gamma and colour profiles are ignored.
class Decoder {
 public:
  Decoder() = default;
  virtual ~Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // Writes the next row. `out` has row_slack, and must stay as it is until the next call has ended.
  // Throws BadInput.
  virtual void read_row(uint8_t* out) = 0;
};

// `layout` is the file's own, or else has 4 channels. `chunks` must outlive the decoder.
std::unique_ptr<Decoder> open_decoder(const Chunks& chunks, Layout layout, Memory memory);

// Gives RGBA from any kind of file.
std::unique_ptr<Decoder> open_libpng_decoder(const Chunks& chunks);

}  // namespace framegate::image
