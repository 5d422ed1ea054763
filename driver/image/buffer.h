#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

namespace framegate::image {

// Bytes that are not cleared, with row_slack after them. Touching fresh memory costs more than
// decoding into it, so a large buffer asks for huge pages, and its thread keeps it for the next.
class Buffer {
 public:
  static constexpr size_t huge_page = size_t{2} << 20;

  explicit Buffer(size_t size);
  uint8_t* data() const { return bytes_.get(); }

 private:
  struct Free {
    size_t size;
    void operator()(uint8_t* bytes) const;
  };
  std::unique_ptr<uint8_t, Free> bytes_;
};

}  // namespace framegate::image
