#include "image/row_stream.h"

#include "image/pixel.h"
#include "image/side_thread.h"

namespace framegate::image {
namespace {

constexpr size_t batch_size = 96 << 10;
constexpr int batches_in_ring = 6;

}  // namespace

RowStream::RowStream(const Chunks& chunks, Layout layout, Memory memory, bool decode_ahead)
    : decoder_(open_decoder(chunks, layout, memory)),
      height_(layout.size.height),
      stride_((layout.row_size() + row_slack + 63) / 64 * 64),
      batch_(std::max(1, static_cast<int>(batch_size / stride_))),
      capacity_(rows_kept + (decode_ahead ? batches_in_ring * batch_ : 0)),
      ring_(stride_ * std::min(capacity_, height_)) {
  if (decode_ahead) {
    thread_ = side_thread([this] { decode_all(); });
  }
}

RowStream::~RowStream() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  changed_.notify_one();
}

const uint8_t* RowStream::next() {
  if (!thread_.joinable()) {
    decoder_->read_row(slot(y_));
  } else if (y_ % batch_ == 0) {
    await_rows();
  }
  return slot(y_++);
}

void RowStream::await_rows() {
  std::unique_lock lock(mutex_);
  released_ = std::max(0, y_ + 1 - rows_kept);
  changed_.notify_one();
  changed_.wait(lock, [&] { return ready_ > y_ || failure_; });
  if (ready_ <= y_) {
    std::rethrow_exception(failure_);
  }
}

void RowStream::decode_all() {
  try {
    for (int y = 0; y < height_;) {
      const int end = std::min(y + batch_, height_);
      {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return end - released_ <= capacity_ || stopped_; });
        if (stopped_) {
          return;
        }
      }
      for (; y < end; ++y) {
        decoder_->read_row(slot(y));
      }
      const std::lock_guard lock(mutex_);
      ready_ = end;
      changed_.notify_one();
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
    changed_.notify_one();
  }
}

}  // namespace framegate::image
