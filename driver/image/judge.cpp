#include "image/judge.h"

#include "image/kernels.h"

namespace framegate::image {
namespace {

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

}  // namespace

Judge::Judge(Layout layout, const Tolerance& tolerance, Tally& tally)
    : layout_(layout),
      expected_(layout),
      actual_(layout),
      rule_(tolerance.rule),
      floor_(floor_of(tolerance)),
      tally_(tally),
      playwright_(expected_, actual_, tolerance.threshold),
      default_(expected_, actual_, tolerance.threshold, tally),
      bits_(words_for(layout.size.width)) {}

void Judge::add_rows(const uint8_t* expected, const uint8_t* actual) {
  expected_.set_row(rows_added_, expected);
  actual_.set_row(rows_added_, actual);
  const bool last = ++rows_added_ == layout_.size.height;
  while (rows_judged_ < rows_added_ - (last ? 0 : Window::reach)) {
    judge_row(rows_judged_++);
  }
  if (last) {
    default_.judge_row({});
  }
}

void Judge::judge_row(int y) {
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

void Judge::find_spans(int y) {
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

void Judge::drop_unseen(int y) {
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

}  // namespace framegate::image
