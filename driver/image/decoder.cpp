#include "image/decoder.h"

#include <isa-l/igzip_lib.h>

#include <array>

#include "image/buffer.h"
#include "image/kernels.h"
#include "image/pixel.h"

namespace framegate::image {
namespace {

// Inflated at a time: small enough to stay in the processor's own cache.
constexpr size_t strip_size = 128 << 10;

bool is_common(const Chunks& chunks) {
  return chunks.bit_depth == 8 && !chunks.interlaced && chunks.transparency.empty() &&
         (chunks.colour_type == ColourType::rgb || chunks.colour_type == ColourType::rgba);
}

// For the kinds of file that browsers write.
class FastDecoder : public Decoder {
 public:
  explicit FastDecoder(const Chunks& chunks)
      : chunks_(chunks),
        layout_(layout_of(chunks)),
        line_size_(layout_.row_size() + 1),
        strip_rows_(std::clamp<size_t>(strip_size / line_size_, 1, chunks.size.height)),
        rows_left_(chunks.size.height),
        strip_(strip_rows_ * line_size_),
        blank_(line_size_ + row_slack),
        above_(blank_.data()) {
    // ISA-L is slow to take its input in small pieces, and browsers write 4 KiB chunks.
    if (chunks.data.size() > 1) {
      joined_.reserve(chunks.png.bytes.size());
      for (const std::string_view part : chunks.data) {
        joined_ += part;
      }
    }
    const std::string_view data = chunks.data.size() > 1 ? joined_ : chunks.data.front();
    isal_inflate_init(&inflater_);
    inflater_.crc_flag = ISAL_ZLIB;
    inflater_.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(data.data()));
    inflater_.avail_in = data.size();
  }

  void read_row(uint8_t* out) override {
    if (line_ == strip_end_) {
      inflate_strip();
    }
    if (*line_ > static_cast<uint8_t>(Filter::paeth)) {
      throw corrupt(chunks_.png, "a row has an unknown filter");
    }
    kernels().unfilter(static_cast<Filter>(*line_), layout_.channels, line_ + 1, above_, out,
                       layout_.row_size());
    above_ = out;
    line_ += line_size_;
  }

 private:
  // Whether it filled all of `size`.
  bool inflate(uint8_t* out, size_t size) {
    inflater_.next_out = out;
    inflater_.avail_out = size;
    if (isal_inflate(&inflater_) != ISAL_DECOMP_OK) {
      throw corrupt(chunks_.png, "its compressed pixel data is damaged");
    }
    return inflater_.avail_out == 0;
  }

  void inflate_strip() {
    const size_t rows = std::min(strip_rows_, rows_left_);
    if (!inflate(strip_.data(), rows * line_size_)) {
      throw corrupt(chunks_.png, "its pixel data ends before the last row");
    }
    line_ = strip_.data();
    strip_end_ = line_ + rows * line_size_;
    rows_left_ -= rows;
    if (rows_left_ == 0) {
      // Goes on to the stream's checksum. Like libpng, puts up with surplus data.
      uint8_t surplus = 0;
      if (!inflate(&surplus, 1) && inflater_.block_state != ISAL_BLOCK_FINISH) {
        throw corrupt(chunks_.png, "its compressed pixel data has no end");
      }
    }
  }

  const Chunks& chunks_;
  Layout layout_;
  size_t line_size_;  // a filter type, then a row
  size_t strip_rows_;
  size_t rows_left_;
  Buffer strip_;
  std::vector<uint8_t> blank_;
  const uint8_t* above_;
  const uint8_t* line_ = nullptr;
  const uint8_t* strip_end_ = nullptr;
  std::string joined_;
  inflate_state inflater_;
};

// Turns another decoder's rows into RGBA rows of a size that may be larger.
class PaddingDecoder : public Decoder {
 public:
  PaddingDecoder(std::unique_ptr<Decoder> inner, Layout from, Layout to)
      : inner_(std::move(inner)),
        from_(from),
        to_(to),
        rows_{Buffer(from.row_size()), Buffer(from.row_size())} {}

  void read_row(uint8_t* out) override {
    size_t filled = 0;
    if (y_ < from_.size.height) {
      uint8_t* row = rows_[y_++ % 2].data();
      inner_->read_row(row);
      filled = sizeof(Pixel) * from_.size.width;
      if (from_.channels == 3) {
        kernels().add_alpha(row, out, from_.size.width);
      } else {
        std::memcpy(out, row, filled);
      }
    }
    std::memset(out + filled, 0, to_.row_size() - filled);
  }

 private:
  std::unique_ptr<Decoder> inner_;
  Layout from_;
  Layout to_;
  std::array<Buffer, 2> rows_;
  int y_ = 0;
};

}  // namespace

Layout layout_of(const Chunks& chunks) {
  return {chunks.size, is_common(chunks) && chunks.colour_type == ColourType::rgb ? 3 : 4};
}

std::unique_ptr<Decoder> open_decoder(const Chunks& chunks, Layout layout) {
  auto decoder =
      is_common(chunks) ? std::make_unique<FastDecoder>(chunks) : open_libpng_decoder(chunks);
  if (layout == layout_of(chunks)) {
    return decoder;
  }
  return std::make_unique<PaddingDecoder>(std::move(decoder), layout_of(chunks), layout);
}

}  // namespace framegate::image
