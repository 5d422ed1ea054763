#include <gmock/gmock.h>

#include "base/error.h"
#include "tmux/input.h"
#include "tmux/screen/format.h"

namespace framegate::tmux {
namespace {

// The screen's file from its rows on, which must not depend on how the output was cut.
std::string drawn(std::string_view output, int rows = 1) {
  Emulator whole(10, rows);
  whole.feed(output);
  Emulator by_bytes(10, rows);
  for (const char byte : output) {
    by_bytes.feed({&byte, 1});
  }
  EXPECT_EQ(whole.screen(), by_bytes.screen());
  const std::string file = write_screen(as_seen(whole.screen()));
  return file.substr(file.find('|'));
}

TEST(Emulator, KeepsEveryColourAndAttribute) {
  const std::map<std::string, std::string> styles = {
      {"1;2;3", "bold dim italic"},
      {"5;7;8;9;53", "blink reverse hidden strike overline"},
      {"1;2;3;22", "italic"},
      {"1;;31", "fg=red"},
      {"92;104", "fg=bright-green bg=bright-blue"},
      {"38;5;208;1", "bold fg=208"},
      {"38:5:1", "fg=red"},
      {"48;2;1;2;3;4", "underline bg=#010203"},
      {"38:2::1:2:3", "fg=#010203"},
      {"38:2:1:2:3", "fg=#010203"},
      {"4:3;58:5:4", "underline=curly ul=blue"},
      {"21;58;2;9;9;9", "underline=double ul=#090909"},
      {"31;42;39", "bg=green"},
  };
  for (const auto& [parameters, words] : styles) {
    EXPECT_EQ(drawn("\033[" + parameters + "mab\033[mc"), "|abc\n0 0-1 " + words + "\n");
  }
  EXPECT_EQ(drawn("\033[>4;2m\033[?4mab"), "|ab\n");  // keyboard modes, which look like styles
}

TEST(Emulator, ErasesInTheBackgroundColour) {
  EXPECT_EQ(drawn("ab\033[44;4;7m\033[K"), "|ab\n0 2-9 bg=blue\n");
  EXPECT_EQ(drawn("a\033[41m\n\n", 2), "|\n|\n1 0-9 bg=red\n");
}

TEST(Emulator, PutsEachCharacterInItsColumns) {
  EXPECT_EQ(drawn("a日b"), "|a日b\n0 1-2 wide\n");
  EXPECT_EQ(drawn("e\u0301\u0323x"), "|e\u0301\u0323x\n0 0-0 points=3\n");
  EXPECT_EQ(drawn("123456789e\u0301"), "|123456789e\u0301\n0 9-9 points=2\n");
  EXPECT_EQ(drawn("🙂👍🏽x"), "|🙂👍🏽x\n0 0-1 wide\n0 2-3 wide points=2\n");
  EXPECT_EQ(drawn("👩\u200D💻x"), "|👩\u200D💻x\n0 0-1 wide points=3\n");
  EXPECT_EQ(drawn("123456789日", 2), "|123456789\n|日\n1 0-1 wide\n");
  EXPECT_EQ(drawn("日本\033[2Gx"), "| x本\n0 2-3 wide\n");
  EXPECT_EQ(drawn("\033(0lqk\033(Bq\033)0\016x\017x"), "|┌─┐q│x\n");
  EXPECT_EQ(drawn("a\xff\xc3z\xed\xa0\x80"), "|a\uFFFD\uFFFDz\uFFFD\n");
}

TEST(Emulator, ShowsNothingOfTitlesLinksAndPictures) {
  EXPECT_EQ(drawn("\033]0;title\aa\033]8;;http://x\033\\b\033Pq#0\033\\c\033kname\033\\d"),
            "|abcd\n");
}

TEST(Emulator, GivesTheMainScreenBack) {
  EXPECT_EQ(drawn("shell\033[?1049h\033[H\033[31meditor"), "|editor\n0 0-5 fg=red\n");
  EXPECT_EQ(drawn("shell\033[?1049h\033[H\033[31meditor\033[?1049l$"), "|shell$\n");
}

TEST(Emulator, KeepsTheCursorsRowWhenItShrinks) {
  Emulator emulator(10, 4);
  emulator.feed("one\r\ntwo\r\nab日本");
  emulator.resize(5, 2);
  EXPECT_EQ(text_of(emulator.screen()), "two\nab日\n");
  emulator.resize(20, 3);
  emulator.feed("\r\n\t\tx\033[?25l");
  EXPECT_EQ(text_of(emulator.screen()), "two\nab日\n                x\n");
  EXPECT_EQ(emulator.screen().cursor, std::nullopt);
}

TEST(Input, SpellsKeysAsTheTerminalsDescriptionDoes) {
  const std::map<std::string, std::string> keys = {
      {"a", "a"},
      {"Shift+a", "A"},
      {"Shift+1", "!"},
      {"é", "é"},
      {"Space", " "},
      {"Control+c", "\x03"},
      {"Control+Space", {'\0'}},
      {"Control+]", "\x1d"},
      {"Alt+x", "\033x"},
      {"Control+Alt+a", "\033\x01"},
      {"Enter", "\r"},
      {"Escape", "\033"},
      {"Backspace", "\x7f"},
      {"Shift+Tab", "\033[Z"},
      {"ArrowUp", "\033[A"},
      {"Control+Shift+ArrowLeft", "\033[1;6D"},
      {"Home", "\033[1~"},
      {"Shift+End", "\033[1;2F"},
      {"Delete", "\033[3~"},
      {"PageDown", "\033[6~"},
      {"F1", "\033OP"},
      {"Shift+F1", "\033[1;2P"},
      {"F12", "\033[24~"},
  };
  Emulator emulator(10, 2);
  for (const auto& [name, bytes] : keys) {
    EXPECT_EQ(key_bytes(emulator, parse_key(name)), bytes) << name;
  }
  EXPECT_THROW(key_bytes(emulator, parse_key("Control+;")), BadInput);
  emulator.feed("\033[?1h");
  EXPECT_EQ(key_bytes(emulator, parse_key("ArrowUp")), "\033OA");
}

TEST(Input, FollowsTheProgramsPasteAndMouseModes) {
  Emulator emulator(300, 5);
  EXPECT_EQ(paste_bytes(emulator, "a\r\nb\n"), "a\rb\r");
  EXPECT_EQ(mouse_button_bytes(emulator, MouseButton::wheel_up, true, {}), "");
  emulator.feed("\033[?2004;1002;1006h");
  EXPECT_EQ(paste_bytes(emulator, "a"), "\033[200~a\033[201~");
  EXPECT_EQ(mouse_move_bytes(emulator, {2, 250}, {}), "");
  EXPECT_EQ(mouse_button_bytes(emulator, MouseButton::left, true, {.control = true}),
            "\033[<16;251;3M");
  EXPECT_EQ(mouse_move_bytes(emulator, {0, 0}, {}), "\033[<32;1;1M");
  EXPECT_EQ(mouse_button_bytes(emulator, MouseButton::left, false, {}), "\033[<0;1;1m");
}

}  // namespace
}  // namespace framegate::tmux
