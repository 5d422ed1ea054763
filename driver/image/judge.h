#pragma once

#include "image/compare.h"
#include "image/default_rule.h"

namespace framegate::image {

// Applies a rule to two images, given a row at a time. The tally is whole after the last row.
class Judge {
 public:
  Judge(Layout layout, const Tolerance& tolerance, Tally& tally);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  // Rows must stay valid for as long as a Window can reach them.
  void add_rows(const uint8_t* expected, const uint8_t* actual);

 private:
  void judge_row(int y);
  void find_spans(int y);
  void drop_unseen(int y);

  Layout layout_;
  Window expected_;
  Window actual_;
  Rule rule_;
  uint8_t floor_;  // opaque pixels that are no more levels apart than this never count
  Tally& tally_;
  PlaywrightRule playwright_;
  DefaultRule default_;
  int rows_added_ = 0;
  int rows_judged_ = 0;
  std::vector<uint64_t> bits_;
  std::vector<Span> spans_;
};

}  // namespace framegate::image
