#pragma once

#include <isa-l/igzip_lib.h>

#include <optional>

#include "image/buffer.h"
#include "image/decoder.h"

namespace framegate::image {

// The filtered lines of a non-interlaced PNG, from libdeflate all at once or from ISA-L in strips.
class Inflater {
 public:
  // `line_size` counts the filter type. `chunks` must outlive it.
  Inflater(const Chunks& chunks, size_t line_size, Memory memory)
      : chunks_(chunks), line_size_(line_size), memory_(memory) {}

  // Has row_slack, and is valid until the next call. Throws BadInput.
  const uint8_t* next_line();

 private:
  void start();
  bool inflate_whole();
  void inflate_strip();
  bool fill(uint8_t* out, size_t size);

  const Chunks& chunks_;
  size_t line_size_;
  Memory memory_;
  size_t lines_left_ = 0;
  size_t strip_lines_ = 0;
  size_t parts_taken_ = 0;
  std::optional<Buffer> lines_;
  const uint8_t* next_ = nullptr;
  const uint8_t* end_ = nullptr;
  std::unique_ptr<inflate_state> stream_;
};

}  // namespace framegate::image
