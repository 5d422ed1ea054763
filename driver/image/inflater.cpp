#include "image/inflater.h"

#include <libdeflate.h>

#include <algorithm>
#include <utility>

namespace framegate::image {
namespace {

constexpr size_t largest_whole_image = 12 << 20;
// Small enough to stay in the processor's own cache.
constexpr size_t strip_size = 128 << 10;

}  // namespace

const uint8_t* Inflater::next_line() {
  if (!lines_) {
    start();
  }
  if (next_ == end_) {
    inflate_strip();
  }
  return std::exchange(next_, next_ + line_size_);
}

void Inflater::start() {
  if (memory_ == Memory::reused && inflate_whole()) {
    return;
  }
  lines_left_ = chunks_.size.height;
  strip_lines_ = std::clamp<size_t>(strip_size / line_size_, 1, lines_left_);
  lines_.emplace(strip_lines_ * line_size_);
  stream_ = std::make_unique_for_overwrite<inflate_state>();
  isal_inflate_init(stream_.get());
  stream_->crc_flag = ISAL_ZLIB;
}

// Gives up on a stream with anything amiss too: going through it in strips tells what.
bool Inflater::inflate_whole() {
  const size_t size = line_size_ * chunks_.size.height;
  if (size > largest_whole_image) {
    return false;
  }
  std::string data;
  data.reserve(chunks_.png.bytes.size());
  for (const std::string_view part : chunks_.data) {
    data += part;
  }
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  lines_.emplace(size);
  if (!decompressor || libdeflate_zlib_decompress(decompressor.get(), data.data(), data.size(),
                                                  lines_->data(), size, nullptr) != 0) {
    return false;
  }
  next_ = lines_->data();
  end_ = next_ + size;
  return true;
}

void Inflater::inflate_strip() {
  const size_t count = std::min(strip_lines_, lines_left_);
  if (!fill(lines_->data(), count * line_size_)) {
    throw corrupt(chunks_.png, "its pixel data ends before the last row");
  }
  next_ = lines_->data();
  end_ = next_ + count * line_size_;
  lines_left_ -= count;
  if (lines_left_ == 0) {
    // Goes on to the stream's checksum. Like libpng, puts up with surplus data.
    uint8_t surplus = 0;
    if (!fill(&surplus, 1) && stream_->block_state != ISAL_BLOCK_FINISH) {
      throw corrupt(chunks_.png, "its compressed pixel data has no end");
    }
  }
}

// Whether there was enough.
bool Inflater::fill(uint8_t* out, size_t size) {
  stream_->next_out = out;
  stream_->avail_out = size;
  do {
    if (stream_->avail_in == 0 && parts_taken_ < chunks_.data.size()) {
      const std::string_view part = chunks_.data[parts_taken_++];
      stream_->next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(part.data()));
      stream_->avail_in = part.size();
    }
    if (isal_inflate(stream_.get()) != ISAL_DECOMP_OK) {
      throw corrupt(chunks_.png, "its compressed pixel data is damaged");
    }
  } while (stream_->avail_out > 0 && stream_->avail_in == 0 && parts_taken_ < chunks_.data.size());
  return stream_->avail_out == 0;
}

}  // namespace framegate::image
