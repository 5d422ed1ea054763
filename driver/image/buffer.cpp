#include "image/buffer.h"

#include <sys/mman.h>

#include "base/error.h"
#include "image/pixel.h"

namespace framegate::image {

Buffer::Buffer(size_t size) {
  const size_t alignment = size >= huge_page / 2 ? huge_page : 64;
  const size_t rounded = (size + row_slack + alignment - 1) / alignment * alignment;
  bytes_.reset(static_cast<uint8_t*>(std::aligned_alloc(alignment, rounded)));
  if (!bytes_) {
    throw Broken("Out of memory for an image. Free some, or capture a smaller area.");
  }
  if (alignment == huge_page) {
    ::madvise(bytes_.get(), rounded, MADV_HUGEPAGE);
  }
}

}  // namespace framegate::image
