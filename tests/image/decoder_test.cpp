#include <gmock/gmock.h>

#include <random>

#include "image/bits.h"
#include "image/compare.h"
#include "image/deflate.h"
#include "image/kernels.h"
#include "tests/image/canvas/canvas.h"

namespace framegate::image {
namespace {

using Bytes = std::vector<uint8_t>;

// Runs of one value between stretches of noise, so that the kernels' short cuts are taken and left.
Bytes patchy(std::mt19937& random, size_t size) {
  Bytes bytes(size + row_slack);
  for (size_t at = 0; at < bytes.size();) {
    const unsigned kind = random() % 4;
    for (size_t left = 1 + random() % 90; left > 0 && at < bytes.size(); --left) {
      bytes[at++] = kind == 0 ? random() : kind == 1 ? 255 : 0;
    }
  }
  return bytes;
}

TEST(Kernels, VectorAndScalarAgree) {
  std::mt19937 random(1);
  for (const Kernels* vector : supported_kernels()) {
    for (int round = 0; round < 3000; ++round) {
      const int channels = 3 + round % 2;
      const int width = 1 + random() % 150;
      const size_t size = width * channels;
      const Bytes first = patchy(random, size);
      const Bytes second = patchy(random, size);
      const auto filter = static_cast<Filter>(round % 5);
      const uint8_t floor = random() % 2 == 0 ? 2 : random();
      const auto results = [&](const Kernels& kernels) {
        Bytes row(size + row_slack);
        kernels.unfilter(filter, channels, first.data(), second.data(), row.data(), size);
        row.resize(size);
        Bytes rgba(4 * width + row_slack);
        kernels.add_alpha(first.data(), rgba.data(), width);
        rgba.resize(4 * width);
        std::vector<uint64_t> bits(words_for(width), ~uint64_t{0});
        const bool translucent =
            kernels.mark(first.data(), second.data(), channels, width, floor, bits.data());
        return std::tuple(row, rgba, bits, translucent);
      };
      ASSERT_EQ(results(*vector), results(scalar_kernels)) << vector->name << " " << round;
    }
  }
}

TEST(Decoder, GivesLibpngsPixelsForEveryFilterAndWidth) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    Canvas canvas(1 + random() % 130, 1 + random() % 20);
    const Bytes bytes = patchy(random, 4 * canvas.pixels.size());
    std::memcpy(canvas.pixels.data(), bytes.data(), 4 * canvas.pixels.size());
    const std::string png =
        canvas.png({.colour_type = round % 2 == 0 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
                    .filters = PNG_FILTER_NONE << round % 5});
    ASSERT_EQ(read_with_decoder(png, Memory::fresh), read_with_libpng(png)) << round;
    ASSERT_EQ(read_with_decoder(png, Memory::reused), read_with_libpng(png)) << round;
  }
}

TEST(Decoder, CrossesStripsAndChunks) {
  std::mt19937 random(3);
  Canvas canvas(701, 300);
  std::ranges::generate(canvas.pixels, [&] { return random() & 0x0f0f0f0f; });
  EXPECT_EQ(read_with_decoder(canvas.png(with_alpha)), canvas);
}

// A 4x2 RGB file whose chunks are sound, whatever its data.
std::string file_of(std::string_view data, Size size = {4, 2}) {
  std::string file = begin_png(size, ColourType::rgb);
  append_chunk(file, "IDAT", data);
  append_chunk(file, "IEND", "");
  return file;
}

std::string flip(std::string bytes, size_t at) {
  bytes[at] ^= 1;
  return bytes;
}

TEST(BadFiles, AreNamedWithTheirCause) {
  const std::string good = Canvas(4, 2).png();
  const std::string data = deflate_quickly(Bytes(26));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is empty"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull"},
      {"\xff\xd8\xff\xe0 JFIF", "a JPEG file"},
      {"<html>", "not a PNG"},
      {"\x89PNG\n\x1a\n" + good.substr(8), "line endings"},
      {good.substr(0, 5), "cut off"},
      {good.substr(0, 45), "cut off after 45 bytes"},
      {good.substr(0, good.size() - 12), "cut off"},
      {flip(good, 45), "checksum"},
      {file_of(data, {0, 2}), "header is invalid"},
      {file_of(data, {30'000, 30'000}), "30000x30000 is too large"},
      {file_of(data, {20'000, 20'000}), "ends before the last row"},
      {file_of(deflate_quickly(Bytes(20))), "ends before the last row"},
      {file_of(deflate_quickly(Bytes(26, 5))), "unknown filter"},
      {file_of(flip(data, data.size() - 1)), "is damaged"},
      {file_of(data.substr(0, data.size() - 4)), "has no end"},
      {file_of("not deflate"), "is damaged"},
  };
  for (const auto& [bytes, cause] : cases) {
    const Png bad{bytes, "bad.png"};
    const auto names_it = testing::ThrowsMessage<BadInput>(
        testing::AllOf(testing::StartsWith("bad.png: "), testing::HasSubstr(cause)));
    EXPECT_THAT([&] { compare(bad, {good}, {}, Threads::two); }, names_it);
    EXPECT_THAT([&] { compare({good}, bad); }, names_it);
  }
}

TEST(BadFiles, FailOnEitherThread) {
  const Size size{600, 600};
  const std::string good = Canvas(size.width, size.height).png();
  const std::string bad = file_of(deflate_quickly(Bytes(1801 * 500)), size);
  EXPECT_THROW(compare({bad}, {good}, {}, Threads::two), BadInput);
  EXPECT_THROW(compare({good}, {bad}, {}, Threads::two), BadInput);
}

TEST(BadFiles, IdenticalOnesAreStillRefused) {
  const std::string cut = Canvas(9, 9).png().substr(0, 50);
  EXPECT_THROW(compare({cut}, {cut}), BadInput);
}

}  // namespace
}  // namespace framegate::image
