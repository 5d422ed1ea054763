#include "image/scan.h"

#include "image/judge.h"
#include "image/row_stream.h"

namespace framegate::image {
namespace {

static_assert(RowStream::rows_kept == 2 * Window::reach + 1);

// Below this, starting a thread takes longer than decoding.
constexpr int64_t area_worth_a_thread = 200'000;

bool passes(int64_t pixels, Size size, const Tolerance& tolerance) {
  if (!tolerance.max_pixels && !tolerance.max_ratio) {
    return pixels == 0;
  }
  return pixels <= tolerance.max_pixels.value_or(pixels) &&
         static_cast<double>(pixels) <=
             tolerance.max_ratio.value_or(1) * static_cast<double>(size.area());
}

}  // namespace

Pair::Pair(Png expected_file, Png actual_file)
    : expected(read_chunks(expected_file)),
      actual(read_chunks(actual_file)),
      layout(layout_of(expected)) {
  if (layout != layout_of(actual)) {
    layout = {{std::max(expected.size.width, actual.size.width),
               std::max(expected.size.height, actual.size.height)}};
  }
}

std::optional<Comparison> Pair::foregone() const {
  if (expected.header == actual.header && expected.palette == actual.palette &&
      expected.transparency == actual.transparency && expected.data == actual.data) {
    return Comparison{true, 0, expected.size, actual.size};
  }
  // One very wide and one very tall: the canvas for both would be past the limit.
  if (layout.size.area() > max_area) {
    return Comparison{false, std::max(expected.size.area(), actual.size.area()), expected.size,
                      actual.size};
  }
  return std::nullopt;
}

Comparison scan(const Pair& pair, const Tolerance& tolerance, Threads threads, ScanOutput& output) {
  if (!(tolerance.threshold >= 0 && tolerance.threshold <= 1)) {
    throw BadInput("The threshold must be from 0 to 1, not {}.", tolerance.threshold);
  }
  const Size size = pair.layout.size;
  const Memory memory = threads == Threads::two ? Memory::fresh : Memory::reused;
  RowStream expected_rows(pair.expected, pair.layout, memory,
                          threads == Threads::two && size.area() >= area_worth_a_thread);
  RowStream actual_rows(pair.actual, pair.layout, memory, false);
  Tally& tally = output.tally;
  Judge judge(pair.layout, tolerance, tally);
  for (int y = 0; y < size.height; ++y) {
    const uint8_t* actual = actual_rows.next();
    const uint8_t* expected = expected_rows.next();
    if (output.on_rows) {
      output.on_rows(expected, actual);
    }
    judge.add_rows(expected, actual);
  }
  return {pair.expected.size == pair.actual.size && passes(tally.pixels, size, tolerance),
          tally.pixels, pair.expected.size, pair.actual.size};
}

}  // namespace framegate::image
