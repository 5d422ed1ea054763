// png_oracle FILE...: the decoder must give libpng's pixels for each, or refuse what libpng
// refuses.

#include <span>

#include "base/files.h"
#include "tests/image/canvas/canvas.h"

namespace {

using namespace framegate;

std::optional<image::Canvas> decode(const std::string& bytes, image::Memory memory) {
  try {
    return image::read_with_decoder(bytes, memory);
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

}  // namespace

int main(int argc, char** argv) {
  int equal = 0;
  int refused = 0;
  int wrong = 0;
  for (const char* file : std::span(argv, argc).subspan(1)) {
    const std::string bytes = read_file(file);
    const auto wanted = image::read_with_libpng(bytes);
    if (decode(bytes, image::Memory::fresh) != wanted ||
        decode(bytes, image::Memory::reused) != wanted) {
      fmt::print("differs from libpng: {}\n", file);
      ++wrong;
    } else {
      ++(wanted ? equal : refused);
    }
  }
  fmt::print("{} equal, {} refused by both, {} wrong\n", equal, refused, wrong);
  return wrong == 0 && equal > 0 ? 0 : 1;
}
