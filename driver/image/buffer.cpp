#include "image/buffer.h"

#include <sys/mman.h>

#include <map>

#include "base/error.h"
#include "image/pixel.h"

namespace framegate::image {
namespace {

// Large blocks that one thread has finished with.
class Spares {
 public:
  Spares() = default;
  Spares(const Spares&) = delete;
  Spares& operator=(const Spares&) = delete;
  ~Spares() { clear(); }

  uint8_t* take(size_t size) {
    const auto node = blocks_.extract(size);
    held_ -= node ? size : 0;
    return node ? node.mapped() : nullptr;
  }

  void keep(uint8_t* bytes, size_t size) {
    blocks_.emplace(size, bytes);
    held_ += size;
    if (held_ > most_held) {
      clear();
    }
  }

 private:
  static constexpr size_t most_held = size_t{48} << 20;

  void clear() {
    for (const auto& [size, bytes] : blocks_) {
      std::free(bytes);
    }
    blocks_.clear();
    held_ = 0;
  }

  std::multimap<size_t, uint8_t*> blocks_;
  size_t held_ = 0;
};

thread_local Spares spares;

}  // namespace

Buffer::Buffer(size_t size) : bytes_(nullptr, Free{0}) {
  const size_t alignment = size >= huge_page / 2 ? huge_page : 64;
  const size_t rounded = (size + row_slack + alignment - 1) / alignment * alignment;
  bytes_ = {spares.take(rounded), Free{rounded}};
  if (bytes_) {
    return;
  }
  bytes_.reset(static_cast<uint8_t*>(std::aligned_alloc(alignment, rounded)));
  if (!bytes_) {
    throw Broken("Out of memory for an image. Free some, or capture a smaller area.");
  }
  if (alignment == huge_page) {
    ::madvise(bytes_.get(), rounded, MADV_HUGEPAGE);
  }
}

void Buffer::Free::operator()(uint8_t* bytes) const {
  if (size >= huge_page) {
    spares.keep(bytes, size);
  } else {
    std::free(bytes);
  }
}

}  // namespace framegate::image
