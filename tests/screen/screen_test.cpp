#include <gmock/gmock.h>

#include "base/error.h"
#include "base/text.h"
#include "tmux/screen/difference.h"
#include "tmux/screen/format.h"

namespace framegate::tmux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Screen screen_of(const std::string& rest, const std::string& size = "12x2") {
  return parse_screen("framegate screen " + size + "\ncursor hidden\n" + rest, "a.screen");
}

std::vector<std::string> findings(const Screen& expected, const Screen& actual) {
  std::vector<std::string> all;
  for (const ChangedArea& area : compare_screens(expected, actual).areas) {
    all.push_back(area.description);
  }
  return all;
}

const std::string sample =
    "framegate screen 12x3\n"
    "cursor 1 11\n"
    "|Saved 日本e\u0301\n"
    "||pipe\n"
    "|\n"
    "0 0-4 bold dim italic underline=curly fg=bright-red bg=#0a0b0c ul=208\n"
    "0 6-9 wide\n"
    "0 10-10 points=2\n"
    "2 0-11 bg=blue\n";

TEST(Format, ReadsEachCellAndWritesTheSameFile) {
  const Screen screen = parse_screen(sample, "a.screen");
  const Row& row = screen.rows[0];
  EXPECT_EQ(row[4].style, (Style{.foreground = {Colour::Kind::palette, 9},
                                 .background = {Colour::Kind::rgb, 0x0a0b0c},
                                 .underline_colour = {Colour::Kind::palette, 208},
                                 .underline = Underline::curly,
                                 .bold = true,
                                 .dim = true,
                                 .italic = true}));
  EXPECT_EQ(row[5], Cell{});
  EXPECT_EQ(row[8], (Cell{.text = "本", .wide = true}));
  EXPECT_EQ(row[9].text, "");
  EXPECT_EQ(row[10].text, "e\u0301");
  EXPECT_EQ(screen.cursor, (Position{1, 11}));
  EXPECT_EQ(write_screen(screen), sample);
}

TEST(Format, MeansTheSameAfterAnEditorSavedIt) {
  const std::string saved = "\xEF\xBB\xBF" + replace_all(sample, "\n", " \r\n") + "\r\n";
  EXPECT_EQ(parse_screen(saved, "a.screen"), parse_screen(sample, "a.screen"));
  EXPECT_EQ(text_of(parse_screen("framegate screen 4x1\r\ncursor hidden\r\n|a\r", "")), "a\n");
}

TEST(Format, NamesTheLineOfAMistake) {
  const auto refuses = [](const std::string& text, const std::string& message) {
    EXPECT_THAT([&] { parse_screen(text, "a.screen"); },
                ThrowsMessage<BadInput>(HasSubstr(message)));
  };
  refuses("", "a.screen:1: expected 'framegate screen WIDTHxHEIGHT'");
  refuses("version https://git-lfs.github.com/spec/v1\n", "a.screen is a Git LFS pointer");
  refuses("framegate screen 100000x100000\n", ":1: expected a number from 1 to 1000");
  refuses(replace_all(sample, "cursor 1 11", "cursor 1 12"), ":2: expected a number from 0 to 11");
  refuses(sample.substr(0, sample.find("||pipe")), ":4: expected a row");
  refuses(replace_all(sample, "pipe", "pipe is too long"), ":4: expected at most 12 columns");
  refuses(sample + "3 0-1 bold\n", ":10: expected a number from 0 to 2");
  refuses(sample + "0 0-1 fg=256\n", ":10: expected styles");
  refuses(sample + "1 11-11 wide\n", ":4: expected room for a wide character");
  refuses(sample + "<<<<<<< HEAD\n", ":10: expected a run");
}

TEST(Difference, SeesEveryChangeOfStyle) {
  const Screen plain = screen_of("|a Saved\n|\n0 2-6 underline\n");
  for (const std::string word : {"bold", "dim", "italic", "blink", "reverse", "hidden", "strike",
                                 "overline", "underline=double", "fg=red", "bg=17", "ul=#000001"}) {
    const Screen styled = as_seen(screen_of("|a Saved\n|\n0 2-6 underline " + word + "\n"));
    EXPECT_EQ(compare_screens(plain, styled).cells, 5) << word;
    EXPECT_THAT(findings(plain, styled), ElementsAre(HasSubstr(word)));
  }
  EXPECT_TRUE(compare_screens(plain, plain).same());
}

TEST(Difference, SaysWhatChangedAndWhere) {
  const Screen before = screen_of("|ab      Done\n|cd\n");
  Screen after = screen_of("|xy      Done\n|zd\n0 8-11 fg=red\n");
  after.cursor = {1, 2};
  EXPECT_THAT(findings(before, after),
              ElementsAre("rows 0-1, columns 0-1: 'ab' became 'xy'",
                          "row 0, columns 8-11: 'Done' went from plain to fg=red",
                          "the cursor was hidden and is at row 1, column 2"));
  EXPECT_EQ(text_difference(before, after),
            "-  0 |ab      Done\n+  0 |xy      Done\n-  1 |cd\n+  1 |zd\n");
}

TEST(Difference, NamesBothSizes) {
  const Screen small = screen_of("|a\n", "4x1");
  const Screen large = screen_of("|a\n|\n");
  EXPECT_THAT(findings(small, large), ElementsAre("the size went from 4x1 to 12x2"));
  EXPECT_EQ(compare_screens(large, small).cells, 20);
}

TEST(AsSeen, DropsOnlyWhatCannotBeSeen) {
  const Screen blank = screen_of("|\n|\n");
  EXPECT_EQ(as_seen(screen_of("|\n|\n0 0-3 bold fg=red ul=blue\n")), blank);
  for (const std::string words : {"bg=red", "reverse", "underline", "strike"}) {
    EXPECT_NE(as_seen(screen_of("|\n|\n0 0-3 " + words + "\n")), blank) << words;
  }
}

TEST(AsSeen, MasksCellsAndACursorThatFollowsThem) {
  Screen screen = screen_of("|日本 12:00\n|\n0 0-3 wide\n");
  screen.cursor = {0, 10};
  const Screen masked = as_seen(screen, {{0, 1, 1, 1}, {0, 5, 1, 5}, {7, 7, 99, 99}});
  EXPECT_EQ(text_of(masked), " ░本 ░░░░░\n\n");
  EXPECT_EQ(masked.cursor, std::nullopt);
  EXPECT_EQ(parse_screen(write_screen(masked), "a.screen"), masked);
}

}  // namespace
}  // namespace framegate::tmux
