#pragma once

#include <cstring>
#include <span>

#include "image/buffer.h"
#include "image/decoder.h"

namespace framegate::image {

// A whole image as a PNG holds it before filtering and compression, in the narrowest colour type
// that loses nothing. Each line begins with a byte for its filter. Line -1 is blank.
class Lines {
 public:
  // Throws BadInput.
  explicit Lines(const Chunks& chunks);

  Layout layout() const { return layout_; }
  ColourType colour_type() const;
  // The content of the PLTE chunk, if there is one channel.
  const std::string& palette() const { return palette_; }

  size_t stride() const { return layout_.row_size() + 1; }
  uint8_t* line(int y) const { return bytes_.data() + stride() * (y + 1); }
  std::span<uint8_t> all() const { return {line(0), stride() * layout_.size.height}; }
  bool repeats(int y) const { return std::memcmp(line(y), line(y - 1), stride()) == 0; }

 private:
  bool is_opaque() const;
  void try_palette();
  template <typename Write>
  void narrow(int channels, Write write);

  Layout layout_;
  Buffer bytes_;
  std::string palette_;
};

}  // namespace framegate::image
