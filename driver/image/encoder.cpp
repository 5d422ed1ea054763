// Browsers filter every row, which suits photographs and gradients. But text and flat colour
// compress better unfiltered, where each glyph repeats byte for byte. So each band of rows takes
// whichever way does better in a quick trial.

#include "image/encoder.h"

#include <vector>

#include "image/deflate.h"
#include "image/kernels.h"
#include "image/lines.h"

namespace framegate::image {
namespace {

constexpr size_t band_rows = 32;
constexpr size_t small_image_bytes = 64 << 10;
constexpr int usual_level = 6;
constexpr int filtered_level = 7;
constexpr int small_image_level = 10;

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

enum class Way : uint8_t { plain, repeat, filtered };

// `choose` says which bands to filter.
template <typename Choose>
std::vector<Way> plan(const Lines& lines, Choose choose) {
  std::vector<Way> ways(lines.layout().size.height, Way::repeat);
  std::vector<int> distinct;
  for (int y = 0; y < lines.layout().size.height; ++y) {
    if (!lines.repeats(y)) {
      distinct.push_back(y);
    }
  }
  for (std::span<const int> rest = distinct; !rest.empty();) {
    const auto band = rest.first(std::min(band_rows, rest.size()));
    const Way way = choose(lines, band) ? Way::filtered : Way::plain;
    for (const int y : band) {
      ways[y] = way;
    }
    rest = rest.subspan(band.size());
  }
  return ways;
}

// Turns `out`, which holds the lines or is the lines, into what the file will hold. From the bottom
// up, since a filter looks at the line above.
void apply(const std::vector<Way>& ways, const Lines& lines, std::span<uint8_t> out) {
  const size_t stride = lines.stride();
  std::vector<uint8_t> scratch(2 * stride);
  for (int y = lines.layout().size.height - 1; y >= 0; --y) {
    uint8_t* line = &out[stride * y];
    if (ways[y] == Way::repeat) {
      std::memset(line, 0, stride);
      *line = static_cast<uint8_t>(Filter::up);
    } else if (ways[y] == Way::filtered) {
      filter_best(lines, y, scratch.data(), &scratch[stride]);
      std::memcpy(line, scratch.data(), stride);
    }
  }
}

// A few bytes matter here, and trying everything costs little.
std::string compress_small(const Lines& lines) {
  std::string best = deflate_tightly(lines.all(), small_image_level);
  for (const bool filtered : {false, true}) {
    std::vector<uint8_t> copy(lines.all().begin(), lines.all().end());
    apply(plan(lines, [&](const Lines&, std::span<const int>) { return filtered; }), lines, copy);
    std::string data = deflate_tightly(copy, small_image_level);
    if (data.size() < best.size()) {
      best = std::move(data);
    }
  }
  return best;
}

}  // namespace

std::string encode_again(const Chunks& chunks) {
  const Lines lines(chunks);
  std::string file = begin_png(chunks.size, lines.colour_type());
  if (!lines.palette().empty()) {
    append_chunk(file, "PLTE", lines.palette());
  }
  if (lines.all().size() <= small_image_bytes) {
    append_chunk(file, "IDAT", compress_small(lines));
  } else {
    const auto ways = plan(lines, filtering_helps);
    apply(ways, lines, lines.all());
    // Where the filters are the browser's own, only a longer search keeps the file smaller.
    const bool mostly_filtered =
        std::ranges::count(ways, Way::filtered) > std::ranges::count(ways, Way::plain);
    append_chunk(file, "IDAT",
                 deflate_tightly(lines.all(), mostly_filtered ? filtered_level : usual_level));
  }
  append_chunk(file, "IEND", "");
  return file;
}

}  // namespace framegate::image
