#include "image/compare.h"

#include <gtest/gtest.h>

#include <random>

#include "base/files.h"
#include "tests/image/canvas/canvas.h"

namespace framegate::image {
namespace {

const Tolerance playwright{Rule::playwright};
const Tolerance exact{Rule::exact};

Comparison between(const Canvas& first, const Canvas& second, const Tolerance& tolerance = {}) {
  return compare({first.png(with_alpha)}, {second.png(with_alpha)}, tolerance);
}

Canvas text(Pixel ink = rgb(0x333333)) {
  Canvas canvas(300, 200);
  for (int line = 0; line < 10; ++line) {
    canvas.write({8, 8 + 18 * line}, 280, line, ink);
  }
  return canvas;
}

TEST(DefaultRule, SeesAFlatAreaShiftByFourLevelsInAnyChannel) {
  const Canvas grey(40, 40, rgb(0x808080));
  for (const uint32_t colour : {0x848080, 0x807c80, 0x808084}) {
    for (const int corner : {0, 13, 32}) {
      const Canvas shifted = Canvas(grey).fill({corner, corner, 8, 8}, rgb(colour));
      EXPECT_EQ(between(grey, shifted).pixels, 64);
      EXPECT_TRUE(between(grey, shifted, playwright).same);
    }
  }
}

TEST(DefaultRule, SeesFaintTextAndLines) {
  EXPECT_FALSE(between(text(), text(rgb(0x555555))).same);
  const auto line = [](Box box, uint32_t colour) { return Canvas(99, 99).fill(box, rgb(colour)); };
  for (const Box box : {Box{5, 5, 12, 1}, Box{5, 5, 1, 12}}) {
    EXPECT_FALSE(between(line(box, 0xdddddd), line(box, 0xcccccc)).same);
    EXPECT_FALSE(between(line(box, 0xf6f6f6), line(box.shifted({1, 1}), 0xf6f6f6)).same);
  }
}

TEST(DefaultRule, SeesDottedLines) {
  const auto dotted = [](Point step, int dots, uint32_t colour) {
    Canvas canvas(40, 300);
    for (int dot = 0; dot < dots; ++dot) {
      canvas.at(4 + dot * step.x, 4 + dot * step.y) = rgb(colour);
    }
    return canvas;
  };
  EXPECT_FALSE(between(dotted({2, 0}, 10, 0xdddddd), dotted({2, 0}, 10, 0xcccccc)).same);
  EXPECT_FALSE(between(dotted({0, 2}, 120, 0xdddddd), dotted({0, 2}, 120, 0xcccccc)).same);
}

TEST(DefaultRule, SeesASmallBlockInAVeryTallPage) {
  Canvas page(320, 23'000);
  const Format quick{.filters = PNG_FILTER_UP};
  const std::string before = page.png(quick);
  const std::string after = page.fill({150, 22'990, 10, 10}, rgb(0xf0f0f0)).png(quick);
  EXPECT_EQ(compare({before}, {after}).pixels, 100);
  EXPECT_EQ(compare({after}, {before}, {}, Threads::two).pixels, 100);
}

TEST(DefaultRule, TellsTransparentFromWhiteButNotFromTransparent) {
  const Canvas clear(9, 9, rgb(0xffffff, 0));
  EXPECT_EQ(between(clear, Canvas(9, 9)).pixels, 81);
  EXPECT_EQ(between(Canvas(9, 9).fill({4, 4, 1, 1}, 0), Canvas(9, 9)).pixels, 1);
  EXPECT_TRUE(between(clear, Canvas(9, 9), playwright).same);
  EXPECT_TRUE(between(clear, Canvas(9, 9, 0)).same);
  EXPECT_FALSE(between(clear, Canvas(9, 9, 0), exact).same);
}

TEST(DefaultRule, PassesNoise) {
  std::mt19937 random(4);
  const auto nudge = [](Pixel& pixel, int levels) {
    pixel = rgb(0x010101 * std::clamp(channel(pixel, 0) + levels, 0, 255));
  };
  Canvas dithered = text();
  for (Pixel& pixel : dithered.pixels) {
    nudge(pixel, static_cast<int>(random() % 5) - 2);
  }
  EXPECT_TRUE(between(text(), dithered).same);
  EXPECT_TRUE(between(Canvas(50, 50), Canvas(50, 50, rgb(0xfdfdfd))).same);

  Canvas speckled = text();
  for (int left = 48; left > 0;) {
    Pixel& pixel = speckled.pixels[random() % speckled.pixels.size()];
    if (pixel == rgb(0x333333)) {
      nudge(pixel, 45);
      --left;
    }
  }
  EXPECT_TRUE(between(text(), speckled).same);
  EXPECT_EQ(between(text(), speckled, exact).pixels, 48);
}

TEST(DefaultRule, CountsBetweenPlaywrightsRuleAndExact) {
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    Canvas before(1 + random() % 70, 1 + random() % 30);
    const auto scribble = [&](Canvas& canvas) {
      for (int left = 1 + random() % 30; left > 0; --left) {
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        canvas.fill({below(canvas.size.width), below(canvas.size.height), below(4), below(4)},
                    round % 2 == 0 ? random() : random() | 0xffc0c0c0);
      }
    };
    scribble(before);
    Canvas after = before;
    scribble(after);
    const double threshold = round % 3 == 0 ? 0.2 : random() % 100 / 150.0;
    const int64_t counted = between(before, after, {Rule::standard, threshold}).pixels;
    ASSERT_GE(counted, between(before, after, {Rule::playwright, threshold}).pixels) << round;
    ASSERT_LE(counted, between(before, after, exact).pixels) << round;
  }
}

// Cut from Chromium's renders of bench/diff/pages. The counts are Playwright's own.
TEST(Rules, OnRealRenders) {
  struct Case {
    std::string name;
    bool changed;
    int playwright_count;
  };
  for (const Case& pair : std::vector<Case>{{"border", true, 0},
                                            {"chart-tiles", false, 0},
                                            {"comma", true, 1},
                                            {"corner", true, 3},
                                            {"digit", true, 3},
                                            {"faint-text", true, 0},
                                            {"nudge", true, 111}}) {
    const std::string before = read_file(fs::path(RENDERS) / (pair.name + "-a.png"));
    const std::string after = read_file(fs::path(RENDERS) / (pair.name + "-b.png"));
    EXPECT_EQ(compare({before}, {after}).same, !pair.changed) << pair.name;
    EXPECT_EQ(compare({before}, {after}, playwright).pixels, pair.playwright_count) << pair.name;
    EXPECT_FALSE(compare({before}, {after}, exact).same) << pair.name;
  }
}

TEST(Rules, PlaywrightsPassesWhiteToCbButNotToCa) {
  EXPECT_EQ(between(Canvas(9, 9), Canvas(9, 9, rgb(0xcbcbcb)), playwright).pixels, 0);
  EXPECT_EQ(between(Canvas(9, 9), Canvas(9, 9, rgb(0xcacaca)), playwright).pixels, 81);
  EXPECT_EQ(between(Canvas(9, 9), Canvas(9, 9, rgb(0xcbcbcb))).pixels, 81);
}

TEST(Rules, DifferentSizesAlwaysFail) {
  for (const Rule rule : {Rule::standard, Rule::playwright, Rule::exact}) {
    const Tolerance lax{.rule = rule, .threshold = 1, .max_ratio = 1};
    const Comparison grown = between(Canvas(30, 20), Canvas(20, 31), lax);
    EXPECT_FALSE(grown.same);
    EXPECT_EQ(grown.expected, (Size{30, 20}));
    EXPECT_EQ(grown.actual, (Size{20, 31}));
    EXPECT_FALSE(between(Canvas(20, 31), Canvas(20, 30), lax).same);
  }
  EXPECT_FALSE(between(Canvas(50'000, 1), Canvas(1, 50'000)).same);
}

TEST(Rules, TheKindOfFileDoesNotMatter) {
  const Canvas page = text();
  const std::string plain = page.png();
  for (const int type : {PNG_COLOR_TYPE_PALETTE, PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                         PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA}) {
    for (const bool unusual : {false, true}) {
      const int depth = unusual && type != PNG_COLOR_TYPE_PALETTE ? 16 : 8;
      EXPECT_TRUE(compare({plain}, {page.png({type, depth, unusual})}, exact).same) << type;
    }
  }
}

TEST(Tolerance, LimitsAreInclusiveAndTheStricterHolds) {
  const Canvas before(20, 20);
  const Canvas after = Canvas(before).fill({0, 0, 10, 10}, rgb(0));
  EXPECT_TRUE(between(before, after, {.max_pixels = 100}).same);
  EXPECT_FALSE(between(before, after, {.max_pixels = 99}).same);
  EXPECT_TRUE(between(before, after, {.max_ratio = 0.25}).same);
  EXPECT_FALSE(between(before, after, {.max_ratio = 0.24}).same);
  EXPECT_FALSE(between(before, after, {.max_pixels = 100, .max_ratio = 0.1}).same);
}

TEST(Tolerance, AHigherThresholdLoosensTheWholeDefaultRule) {
  const Canvas tinted(20, 20, rgb(0xeeeeee));
  EXPECT_FALSE(between(Canvas(20, 20), tinted).same);
  EXPECT_TRUE(between(Canvas(20, 20), tinted, {.threshold = 0.3}).same);
  EXPECT_THROW(between(Canvas(20, 20), tinted, {.threshold = 1.5}), BadInput);
}

}  // namespace
}  // namespace framegate::image
