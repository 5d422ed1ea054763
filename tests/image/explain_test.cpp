#include "image/explain.h"

#include <gmock/gmock.h>

#include "tests/image/canvas/canvas.h"

namespace framegate::image {
namespace {

using testing::ElementsAre;

Explanation between(const Canvas& first, const Canvas& second) {
  return explain({first.png()}, {second.png()});
}

std::vector<std::string> findings(const Canvas& first, const Canvas& second) {
  std::vector<std::string> found;
  for (const Region& region : between(first, second).regions) {
    found.push_back(describe(region));
  }
  return found;
}

// A list beside a rail that stays where it is, and a button below the list.
Canvas list(const std::vector<int>& rows, uint32_t button = 0x2563eb, int height = 480) {
  Canvas page(480, height);
  page.fill({0, 0, 100, height}, rgb(0xf0f0f0));
  for (int link = 0; link < 12; ++link) {
    page.write({8, 10 + 25 * link}, 80, 100 + link);
  }
  int y = 20;
  for (const int row : rows) {
    page.write({120, y + 15}, 150 + 20 * (row % 10), row)
        .fill({110, y + 39, 360, 1}, rgb(0xdddddd));
    y += 40;
  }
  return page.fill({120, y + 10, 90, 30}, rgb(button)).write({130, y + 20}, 70, 50, white);
}

const std::vector<int> seven{1, 2, 3, 4, 5, 6, 7};
const std::vector<int> eight{1, 9, 2, 3, 4, 5, 6, 7};

TEST(Explain, AnInsertedRowAndARecolourAreTwoFindings) {
  EXPECT_THAT(findings(list(seven), list(eight, 0xdc2626)),
              ElementsAre("moved by 40 px down", "recoloured from #2563eb to #dc2626"));
  EXPECT_EQ(between(list(seven), list(eight, 0xdc2626)).regions.back().box,
            (Box{120, 350, 90, 30}));
}

TEST(Explain, ADeletedRowMovesTheRestUp) {
  EXPECT_THAT(findings(list(eight), list(seven, 0x2563f3)),
              ElementsAre("moved by 40 px up", "recoloured from #2563eb to #2563f3"));
}

TEST(Explain, APageThatGrowsOrOverflowsHasStillJustMoved) {
  EXPECT_THAT(findings(list(seven), list(eight, 0x2563eb, 520)),
              ElementsAre("moved by 40 px down"));
  EXPECT_THAT(findings(list(seven, 0, 290), list(eight, 0, 290)),
              ElementsAre("moved by 40 px down"));
}

TEST(Explain, WhatIsLostFromMovedContentIsStillFound) {
  EXPECT_THAT(findings(list(seven), list(eight).fill({110, 230, 360, 20}, white)),
              ElementsAre("moved by 40 px down", "removed"));
}

TEST(Explain, FindsABlockThatMovedSideways) {
  const auto block = [](int x, int y) {
    return Canvas(300, 200).fill({x, y, 60, 40}, rgb(0x008000));
  };
  EXPECT_THAT(findings(block(50, 50), block(55, 50)), ElementsAre("moved by 5 px right"));
  EXPECT_THAT(findings(block(200, 20), block(30, 120)),
              ElementsAre("moved by 170 px left and 100 px down"));
}

TEST(Explain, TellsAddedRemovedRecolouredAndChanged) {
  const Canvas blank(200, 60);
  const auto word = [&](unsigned seed, uint32_t ink) {
    return Canvas(blank).write({20, 20}, 120, seed, rgb(ink));
  };
  EXPECT_THAT(findings(blank, word(1, 0)), ElementsAre("added"));
  EXPECT_THAT(findings(word(1, 0), blank), ElementsAre("removed"));
  EXPECT_THAT(findings(word(1, 0), word(2, 0)), ElementsAre("changed"));
  EXPECT_THAT(findings(word(1, 0x333333), word(1, 0x555555)),
              ElementsAre("recoloured from #333333 to #555555"));
  EXPECT_THAT(findings(blank, Canvas(200, 70)), ElementsAre("added"));
  EXPECT_THAT(findings(Canvas(200, 70), blank), ElementsAre("removed"));
}

TEST(Explain, ManyScatteredChangesMakeAShortList) {
  Canvas spotted(800, 800);
  for (int spot = 0; spot < 100; ++spot) {
    spotted.fill({spot % 10 * 80, spot / 10 * 80, 4, 4}, rgb(0));
  }
  EXPECT_LE(between(Canvas(800, 800), spotted).regions.size(), 30U);
}

TEST(Explain, NeverChangesTheVerdict) {
  const std::string before = list(seven).png();
  const std::string after = list(eight, 0x2563f3).png();
  for (const Tolerance& tolerance :
       {Tolerance{}, {Rule::playwright}, {Rule::exact}, {.max_ratio = 0.5}}) {
    const Comparison plain = compare({before}, {after}, tolerance);
    const Explanation explained =
        explain({before}, {after}, tolerance, DiffImage::draw, Threads::two);
    EXPECT_EQ(explained.comparison.pixels, plain.pixels);
    EXPECT_EQ(explained.comparison.same, plain.same);
    EXPECT_EQ(explained.regions.empty(), plain.same);
    EXPECT_EQ(explained.diff_png.empty(), plain.same);
  }
}

TEST(Explain, TheDiffImageIsRedWhereItDiffersAndBlueWhereItMoved) {
  auto diff = read_with_libpng(between(list(seven), list(eight, 0xdc2626)).diff_png);
  ASSERT_TRUE(diff);
  EXPECT_EQ(diff->size, (Size{480, 480}));
  EXPECT_EQ(diff->at(124, 375), rgb(0xff1f3d));
  EXPECT_EQ(diff->at(400, 190), rgb(0xe2eeff));
  EXPECT_EQ(diff->at(400, 460), white);
}

}  // namespace
}  // namespace framegate::image
