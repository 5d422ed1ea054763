#include "image/golden.h"

#include <gtest/gtest.h>

#include <random>

#include "base/encoding.h"
#include "tests/image/canvas/canvas.h"

namespace framegate::image {
namespace {

constexpr size_t after_header = 33;
constexpr Format like_chromium{.level = 6};

// Text above something like a photograph.
Canvas page() {
  Canvas canvas(400, 300);
  for (int line = 0; line < 8; ++line) {
    canvas.write({5, 5 + 18 * line}, 380, line % 3);
  }
  std::mt19937 random(6);
  for (int y = 160; y < 290; ++y) {
    for (int x = 0; x < 200; ++x) {
      canvas.at(x, y) = rgb(x << 16 | (y - 100 + random() % 3) << 8 | (x + y) / 2);
    }
  }
  return canvas;
}

TEST(Golden, HasTheCapturesPixels) {
  Canvas translucent = page().fill({9, 9, 30, 30}, rgb(0x102030, 77));
  for (const Canvas& canvas : {page(), translucent, Canvas(400, 200).write({4, 6}, 380, 1),
                               Canvas(1, 1), Canvas(33, 5, 0)}) {
    EXPECT_EQ(read_with_libpng(make_golden({canvas.png(with_alpha)})), canvas);
  }
}

TEST(Golden, IsNoLargerThanAnOrdinaryPng) {
  for (const Canvas& canvas : {page(), Canvas(640, 480), Canvas(90, 24).write({4, 6}, 80, 1)}) {
    EXPECT_LE(make_golden({canvas.png(with_alpha)}).size(), canvas.png(like_chromium).size());
  }
}

TEST(Golden, CarriesTheHashOfItsCapture) {
  const std::string capture = page().png();
  std::string golden = make_golden({capture});
  EXPECT_EQ(capture_hash(golden), sha256(capture));

  std::string note;
  append_chunk(note, "tEXt", std::string("Comment\0kept", 12));
  EXPECT_EQ(capture_hash(golden.insert(after_header, note)), sha256(capture));
  EXPECT_EQ(capture_hash(capture), std::nullopt);
  EXPECT_EQ(capture_hash("not a PNG"), std::nullopt);
}

TEST(Golden, LosesTheHashWhenItsPixelsAreEdited) {
  std::string golden = make_golden({page().png()});
  std::string stamp;
  append_chunk(stamp, stamp_chunk, read_chunks({golden}).stamp);
  std::string edited = page().fill({0, 0, 1, 1}, rgb(0)).png();
  EXPECT_EQ(capture_hash(edited.insert(after_header, stamp)), std::nullopt);

  std::string white_is_clear;
  append_chunk(white_is_clear, "tRNS", std::string("\0\xff\0\xff\0\xff", 6));
  EXPECT_EQ(capture_hash(golden.insert(after_header, white_is_clear)), std::nullopt);
}

}  // namespace
}  // namespace framegate::image
