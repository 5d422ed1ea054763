#include "image/deflate.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <memory>

#include "base/error.h"
#include "image/buffer.h"

namespace framegate::image {
namespace {

// Neither library ever needs more. Only the part that is written is touched.
size_t room_for(size_t size) {
  return size + size / 512 + 1024;
}

}  // namespace

std::string deflate_quickly(std::span<const uint8_t> bytes) {
  const Buffer work(ISAL_DEF_LVL1_SMALL);
  const auto out = std::make_unique_for_overwrite<char[]>(room_for(bytes.size()));
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = work.data();
  stream->level_buf_size = ISAL_DEF_LVL1_SMALL;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = const_cast<uint8_t*>(bytes.data());
  stream->avail_in = bytes.size();
  stream->next_out = reinterpret_cast<uint8_t*>(out.get());
  stream->avail_out = room_for(bytes.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) {
    throw Broken("Could not compress an image.");
  }
  return {out.get(), stream->total_out};
}

std::string deflate_tightly(std::span<const uint8_t> bytes, int level) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  const auto out = std::make_unique_for_overwrite<char[]>(room_for(bytes.size()));
  const size_t size = compressor
                          ? libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                     out.get(), room_for(bytes.size()))
                          : 0;
  if (size == 0) {
    throw Broken("Could not compress an image.");
  }
  return {out.get(), size};
}

}  // namespace framegate::image
