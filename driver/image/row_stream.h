#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "image/buffer.h"
#include "image/decoder.h"

namespace framegate::image {

// The rows of an image, decoded into a ring: on demand, or ahead of the reader on another thread.
class RowStream {
 public:
  // This many of the rows that next() gave last are still valid.
  static constexpr int rows_kept = 5;

  RowStream(const Chunks& chunks, Layout layout, Memory memory, bool decode_ahead);
  ~RowStream();
  RowStream(const RowStream&) = delete;
  RowStream& operator=(const RowStream&) = delete;

  // Throws BadInput.
  const uint8_t* next();

 private:
  uint8_t* slot(int y) const { return ring_.data() + stride_ * (y % capacity_); }
  void decode_all();
  void await_rows();

  std::unique_ptr<Decoder> decoder_;
  int height_;
  size_t stride_;
  int batch_;  // the threads meet once for so many rows
  int capacity_;
  Buffer ring_;
  int y_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  int ready_ = 0;
  int released_ = 0;
  bool stopped_ = false;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace framegate::image
