#include <png.h>

#include <csetjmp>
#include <cstring>
#include <optional>

#include "image/buffer.h"
#include "image/decoder.h"

namespace framegate::image {
namespace {

class LibpngDecoder : public Decoder {
 public:
  explicit LibpngDecoder(const Chunks& chunks)
      : chunks_(chunks),
        unread_(chunks.png.bytes),
        row_size_(Layout{chunks.size, 4}.row_size()),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore)),
        info_(png_create_info_struct(png_)) {}

  ~LibpngDecoder() override { png_destroy_read_struct(&png_, &info_, nullptr); }

  void read_row(uint8_t* out) override {
    if (y_ == 0 && chunks_.interlaced) {
      whole_.emplace(row_size_ * chunks_.size.height);
    }
    // libpng leaves by longjmp: nothing below here may need destroying.
    if (setjmp(png_jmpbuf(png_)) != 0) {  // NOLINT(cert-err52-cpp)
      throw corrupt(chunks_.png, failure_);
    }
    if (y_ == 0) {
      start();
    }
    if (whole_) {
      std::memcpy(out, whole_->data() + row_size_ * y_, row_size_);
    } else {
      png_read_row(png_, out, nullptr);
    }
    ++y_;
  }

 private:
  void start() {
    png_set_read_fn(png_, this, read);
    png_set_user_limits(png_, max_side, max_side);
    // Skips every chunk that has no bearing on the pixels.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; whole_ && pass < passes; ++pass) {
      for (int y = 0; y < chunks_.size.height; ++y) {
        png_read_row(png_, whole_->data() + row_size_ * y, nullptr);
      }
    }
  }

  static void read(png_structp png, png_bytep out, size_t size) {
    std::string_view& unread = static_cast<LibpngDecoder*>(png_get_io_ptr(png))->unread_;
    if (size > unread.size()) {
      png_error(png, "it ends early");
    }
    std::memcpy(out, unread.data(), size);
    unread.remove_prefix(size);
  }

  static void fail(png_structp png, png_const_charp message) {
    static_cast<LibpngDecoder*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

  const Chunks& chunks_;
  std::string_view unread_;
  size_t row_size_;
  std::string failure_;
  png_structp png_;
  png_infop info_;
  std::optional<Buffer> whole_;  // an interlaced image has no finished row until its last pass
  int y_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> open_libpng_decoder(const Chunks& chunks) {
  return std::make_unique<LibpngDecoder>(chunks);
}

}  // namespace framegate::image
