#include "image/decoder.h"

#include <array>

#include "image/buffer.h"
#include "image/inflater.h"
#include "image/kernels.h"
#include "image/pixel.h"

namespace framegate::image {
namespace {

bool is_common(const Chunks& chunks) {
  return chunks.bit_depth == 8 && !chunks.interlaced && chunks.transparency.empty() &&
         (chunks.colour_type == ColourType::rgb || chunks.colour_type == ColourType::rgba);
}

// For the kinds of file that browsers write.
class FastDecoder : public Decoder {
 public:
  FastDecoder(const Chunks& chunks, Memory memory)
      : png_(chunks.png),
        layout_(layout_of(chunks)),
        inflater_(chunks, layout_.row_size() + 1, memory),
        blank_(layout_.row_size() + row_slack),
        above_(blank_.data()) {}

  void read_row(uint8_t* out) override {
    const uint8_t* line = inflater_.next_line();
    if (*line > static_cast<uint8_t>(Filter::paeth)) {
      throw corrupt(png_, "a row has an unknown filter");
    }
    kernels().unfilter(static_cast<Filter>(*line), layout_.channels, line + 1, above_, out,
                       layout_.row_size());
    above_ = out;
  }

 private:
  Png png_;
  Layout layout_;
  Inflater inflater_;
  std::vector<uint8_t> blank_;
  const uint8_t* above_;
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

std::unique_ptr<Decoder> open_decoder(const Chunks& chunks, Layout layout, Memory memory) {
  auto decoder = is_common(chunks) ? std::make_unique<FastDecoder>(chunks, memory)
                                   : open_libpng_decoder(chunks);
  if (layout == layout_of(chunks)) {
    return decoder;
  }
  return std::make_unique<PaddingDecoder>(std::move(decoder), layout_of(chunks), layout);
}

}  // namespace framegate::image
