// Browsers filter every row, which suits photographs and gradients. But text and flat colour
// compress better unfiltered, where each glyph repeats byte for byte. So each band of rows takes
// whichever way does better in a quick trial.

#include "image/encoder.h"

#include <vector>

#include "image/buffer.h"
#include "image/deflate.h"
#include "image/kernels.h"
#include "image/pixel.h"

namespace framegate::image {
namespace {

constexpr size_t band_rows = 32;
constexpr size_t small_image_bytes = 64 << 10;
constexpr int usual_level = 6;
constexpr int filtered_level = 7;
constexpr int small_image_level = 10;

// Unfiltered rows, each after a byte for its filter type. A blank one comes before the first.
class Lines {
 public:
  Lines(const Chunks& chunks, Layout layout)
      : layout_(layout), bytes_(stride() * (layout.size.height + 1)) {
    std::memset(bytes_.data(), 0, stride());
    const auto decoder = open_decoder(chunks, layout, Memory::reused);
    for (int y = 0; y < layout.size.height; ++y) {
      *line(y) = static_cast<uint8_t>(Filter::none);
      decoder->read_row(line(y) + 1);
    }
    if (layout.channels == 4 && is_opaque()) {
      drop_alpha();
    }
  }

  Layout layout() const { return layout_; }
  size_t stride() const { return layout_.row_size() + 1; }
  uint8_t* line(int y) const { return bytes_.data() + stride() * (y + 1); }
  std::span<const uint8_t> all() const { return {line(0), stride() * layout_.size.height}; }
  bool repeats(int y) const { return std::memcmp(line(y), line(y - 1), stride()) == 0; }

 private:
  bool is_opaque() const {
    Pixel common = ~Pixel{0};
    for (int y = 0; y < layout_.size.height && alpha(common) == 255; ++y) {
      for (int x = 0; x < layout_.size.width; ++x) {
        common &= pixel_at(line(y) + 1, x, 4);
      }
    }
    return alpha(common) == 255;
  }

  void drop_alpha() {
    uint8_t* out = bytes_.data();
    for (int y = -1; y < layout_.size.height; ++y) {
      *out++ = static_cast<uint8_t>(Filter::none);
      for (ptrdiff_t x = 0; x < layout_.size.width; ++x, out += 3) {
        std::memmove(out, line(y) + 1 + 4 * x, 3);
      }
    }
    layout_.channels = 3;
  }

  Layout layout_;
  Buffer bytes_;
};

// Returns the sum of the residuals' sizes.
template <Filter filter>
int filter_line(const Lines& lines, int y, uint8_t* __restrict out) {
  const uint8_t* row = lines.line(y) + 1;
  const uint8_t* above = lines.line(y - 1) + 1;
  const size_t step = lines.layout().channels;
  const size_t size = lines.layout().row_size();
  *out++ = static_cast<uint8_t>(filter);
  for (size_t at = 0; at < step; ++at) {
    out[at] = row[at] - predict(filter, 0, above[at], 0);
  }
  for (size_t at = step; at < size; ++at) {
    out[at] = row[at] - predict(filter, row[at - step], above[at], above[at - step]);
  }
  int sum = 0;
  for (size_t at = 0; at < size; ++at) {
    sum += std::abs((out[at] ^ 0x80) - 0x80);
  }
  return sum;
}

// With the filter that leaves the smallest residuals, as the PNG standard suggests.
void filter_best(const Lines& lines, int y, uint8_t* out, uint8_t* scratch) {
  int least = filter_line<Filter::up>(lines, y, out);
  for (const auto other :
       {filter_line<Filter::sub>, filter_line<Filter::paeth>, filter_line<Filter::average>}) {
    const int sum = other(lines, y, scratch);
    if (sum < least) {
      least = sum;
      std::memcpy(out, scratch, lines.stride());
    }
  }
}

// Compares the two ways on a few rows from the middle of the band.
bool filtering_helps(const Lines& lines, std::span<const int> band) {
  constexpr size_t trial_rows = 8;
  const size_t count = std::min(band.size(), trial_rows);
  std::vector<uint8_t> plain;
  std::vector<uint8_t> filtered(count * lines.stride());
  for (const int y : band.subspan((band.size() - count) / 2, count)) {
    filter_line<Filter::paeth>(lines, y, &filtered[plain.size()]);
    plain.insert(plain.end(), lines.line(y), lines.line(y + 1));
  }
  return deflate_quickly(filtered).size() < deflate_quickly(plain).size();
}

// Writes the lines as the file will hold them. `choose` says which bands to filter. Returns how
// many rows those have.
template <typename Choose>
size_t arrange(const Lines& lines, uint8_t* out, Choose choose) {
  const size_t stride = lines.stride();
  std::vector<int> distinct;
  for (int y = 0; y < lines.layout().size.height; ++y) {
    if (lines.repeats(y)) {
      std::memset(out + stride * y, 0, stride);
      out[stride * y] = static_cast<uint8_t>(Filter::up);
    } else {
      distinct.push_back(y);
    }
  }
  std::vector<uint8_t> scratch(stride);
  size_t filtered_rows = 0;
  for (size_t first = 0; first < distinct.size(); first += band_rows) {
    const auto band =
        std::span(distinct).subspan(first, std::min(band_rows, distinct.size() - first));
    const bool filtered = choose(lines, band);
    filtered_rows += filtered ? band.size() : 0;
    for (const int y : band) {
      if (filtered) {
        filter_best(lines, y, out + stride * y, scratch.data());
      } else {
        std::memcpy(out + stride * y, lines.line(y), stride);
      }
    }
  }
  return filtered_rows;
}

}  // namespace

Encoded encode_again(const Chunks& chunks) {
  const Lines lines(chunks, layout_of(chunks));
  const Buffer arranged(lines.all().size());
  const std::span<const uint8_t> bytes(arranged.data(), lines.all().size());
  Encoded encoded{lines.layout().channels == 3 ? ColourType::rgb : ColourType::rgba};
  if (bytes.size() > small_image_bytes) {
    const size_t filtered_rows = arrange(lines, arranged.data(), filtering_helps);
    encoded.data = deflate_tightly(bytes, filtered_rows > band_rows ? filtered_level : usual_level);
    return encoded;
  }
  // A few bytes matter here, and trying everything costs little.
  encoded.data = deflate_tightly(lines.all(), small_image_level);
  for (const bool filtered : {false, true}) {
    arrange(lines, arranged.data(), [&](const Lines&, std::span<const int>) { return filtered; });
    std::string data = deflate_tightly(bytes, small_image_level);
    if (data.size() < encoded.data.size()) {
      encoded.data = std::move(data);
    }
  }
  return encoded;
}

}  // namespace framegate::image
