#include "image/pictures.h"

namespace framegate::image {

void Pictures::add_rows(const uint8_t* expected, const uint8_t* actual) {
  add_row(expected_, expected);
  if (std::memcmp(expected, actual, actual_.layout.row_size()) == 0) {
    actual_.rows.push_back(expected_.rows.back());
  } else {
    add_row(actual_, actual);
  }
}

void Pictures::add_row(Picture& picture, const uint8_t* row) {
  const size_t size = picture.layout.row_size();
  if (!picture.rows.empty() && std::memcmp(picture.rows.back(), row, size) == 0) {
    picture.rows.push_back(picture.rows.back());
    return;
  }
  if (block_used_ + size > block_size_) {
    const size_t all_rows = 2 * size * picture.layout.size.height;
    block_size_ = std::max(size, std::min(all_rows, Buffer::huge_page - row_slack));
    blocks_.emplace_back(block_size_);
    block_used_ = 0;
  }
  uint8_t* copy = blocks_.back().data() + block_used_;
  std::memcpy(copy, row, size);
  block_used_ += size;
  picture.rows.push_back(copy);
}

}  // namespace framegate::image
