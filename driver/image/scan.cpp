#include "image/scan.h"

#include "image/default_rule.h"
#include "image/kernels.h"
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

// Applies a rule to one row at a time.
class Judge {
 public:
  Judge(const Window& expected, const Window& actual, Layout layout, const Tolerance& tolerance,
        Tally& tally)
      : expected_(expected),
        actual_(actual),
        layout_(layout),
        rule_(tolerance.rule),
        floor_(floor_of(tolerance)),
        tally_(tally),
        playwright_(expected, actual, tolerance.threshold),
        default_(expected, actual, tolerance.threshold, tally),
        bits_(words_for(layout.size.width)) {}

  void judge_row(int y) {
    find_spans(y);
    if (rule_ == Rule::standard) {
      default_.judge_row(spans_);
      return;
    }
    for (const Span span : spans_) {
      if (rule_ == Rule::exact) {
        tally_.add(span);
        continue;
      }
      for (Point at{span.begin, y}; at.x < span.end; ++at.x) {
        if (playwright_.counts(at)) {
          tally_.add(at);
        }
      }
    }
  }

  void finish() { default_.judge_row({}); }

 private:
  void find_spans(int y) {
    spans_.clear();
    if (std::memcmp(expected_.row(y), actual_.row(y), layout_.row_size()) == 0) {
      return;
    }
    const bool translucent = kernels().mark(expected_.row(y), actual_.row(y), layout_.channels,
                                            layout_.size.width, floor_, bits_.data());
    if (translucent && rule_ == Rule::standard) {
      drop_unseen(y);
    }
    for_each_run(bits_, [&](int begin, int end) { spans_.push_back({y, begin, end}); });
  }

  void drop_unseen(int y) {
    for (size_t index = 0; index < bits_.size(); ++index) {
      for (uint64_t left = bits_[index]; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const Point at{static_cast<int>(index * 64) + bit, y};
        if (visible_distance(expected_[at], actual_[at]) <= floor_ && !playwright_.counts(at)) {
          bits_[index] &= ~(uint64_t{1} << bit);
        }
      }
    }
  }

  const Window& expected_;
  const Window& actual_;
  Layout layout_;
  Rule rule_;
  uint8_t floor_;
  Tally& tally_;
  PlaywrightRule playwright_;
  DefaultRule default_;
  std::vector<uint64_t> bits_;
  std::vector<Span> spans_;
};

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

int floor_of(const Tolerance& tolerance) {
  switch (tolerance.rule) {
    case Rule::standard:
      return DefaultRule::noise_floor(tolerance.threshold);
    case Rule::playwright:
      return static_cast<int>(255 * tolerance.threshold);
    case Rule::exact:
      break;
  }
  return 0;
}

Comparison scan(const Pair& pair, const Tolerance& tolerance, Threads threads,
                const ScanOutput& output) {
  if (!(tolerance.threshold >= 0 && tolerance.threshold <= 1)) {
    throw BadInput("The threshold must be from 0 to 1, not {}.", tolerance.threshold);
  }
  const Size size = pair.layout.size;
  RowStream expected_rows(pair.expected, pair.layout,
                          threads == Threads::two && size.area() >= area_worth_a_thread);
  RowStream actual_rows(pair.actual, pair.layout, false);
  Window expected(pair.layout);
  Window actual(pair.layout);
  Tally tally{.mask = output.counted};
  Judge judge(expected, actual, pair.layout, tolerance, tally);

  for (int y = 0; y < size.height + Window::reach; ++y) {
    if (y < size.height) {
      actual.set_row(y, actual_rows.next());
      expected.set_row(y, expected_rows.next());
      if (output.on_rows) {
        output.on_rows(expected.row(y), actual.row(y));
      }
    }
    if (y >= Window::reach) {
      const bool none_yet = tally.pixels == 0;
      judge.judge_row(y - Window::reach);
      if (none_yet && tally.pixels > 0 && output.on_first_count) {
        output.on_first_count();
      }
    }
  }
  judge.finish();
  return {pair.expected.size == pair.actual.size && passes(tally.pixels, size, tolerance),
          tally.pixels, pair.expected.size, pair.actual.size};
}

}  // namespace framegate::image
