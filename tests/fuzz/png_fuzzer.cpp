// Checksums would stop nearly every mutation at the door. So the input is also taken as the chunks
// of a file, and as the filtered rows of a pair of images, and sound files are built around it.

#include <span>

#include "image/deflate.h"
#include "image/explain.h"
#include "image/golden.h"
#include "tests/fuzz/require.h"
#include "tests/image/canvas/canvas.h"

namespace framegate::image {
namespace {

constexpr int64_t largest_area = 100'000;

std::string with_checksums_mended(std::string_view bytes) {
  std::string file(bytes.substr(0, png_signature.size()));
  bytes.remove_prefix(file.size());
  while (bytes.size() >= 12) {
    const size_t length = static_cast<uint8_t>(bytes[2]) << 8 | static_cast<uint8_t>(bytes[3]);
    append_chunk(file, bytes.substr(4, 4), bytes.substr(8, length));
    bytes.remove_prefix(std::min(bytes.size(), length + 12));
  }
  return file;
}

void try_file(std::string_view file) {
  capture_hash(file);
  for (const Memory memory : {Memory::fresh, Memory::reused}) {
    try {
      if (size_of({file}).area() <= largest_area) {
        read_with_decoder(file, memory);
      }
    } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): refusing is a right answer
    }
  }
}

// Three bytes of shape, then residuals, with zeros for those that are lacking.
std::string image_from(std::span<const uint8_t> input) {
  const Size size{1 + input[0] % 100, 1 + input[1] % 40};
  const bool has_alpha = input[2] % 2 == 1;
  const size_t stride = 1 + size.width * (has_alpha ? 4 : 3);
  std::vector<uint8_t> lines(input.begin() + 3, input.end());
  lines.resize(stride * size.height);
  for (size_t at = 0; at < lines.size(); at += stride) {
    lines[at] = (lines[at] + input[2]) % 5;
  }
  std::string file = begin_png(size, has_alpha ? ColourType::rgba : ColourType::rgb);
  append_chunk(file, "IDAT", deflate_quickly(lines));
  append_chunk(file, "IEND", "");
  return file;
}

void try_pair(std::span<const uint8_t> input) {
  const std::string first = image_from(input.first(input.size() / 2));
  const std::string second = image_from(input.subspan(input.size() / 2));
  const auto pixels = read_with_libpng(first);
  require(read_with_decoder(first) == pixels);
  require(read_with_libpng(make_golden({first})) == pixels);

  const Explanation found = explain({first}, {second});
  require(found.comparison.pixels >= compare({first}, {second}, {Rule::playwright}).pixels);
  require(found.comparison.pixels <= compare({first}, {second}, {Rule::exact}).pixels);
  require(found.comparison.same == found.regions.empty());
  require(found.comparison.same || read_with_libpng(found.diff_png));
}

}  // namespace
}  // namespace framegate::image

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace framegate::image;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.starts_with('\x89') || size < 6) {
    try_file(bytes);
    try_file(with_checksums_mended(bytes));
  } else {
    try_pair({data, size});
  }
  return 0;
}
