// The emulator's text and cursor are those that tmux itself holds for the same output.

#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "base/text.h"
#include "tmux/control_client.h"
#include "tmux/emulator.h"

namespace framegate::tmux {
namespace {

constexpr int columns = 12;
constexpr int rows = 5;

// Tmux runs `cat`, so what we type is the pane's output.
class Agreement : public testing::Test {
 protected:
  Agreement() {
    await("ready");
    // tmux 3.2 gives a new session the size of its client. A Pane resizes too.
    client_.run(fmt::format("resize-window -x {} -y {}", columns, rows), deadline_);
  }

  void expect_for(const std::string& output) {
    std::string command = "send-keys -H";
    for (const char byte : "\033c" + output + Emulator::mark("end")) {
      command += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
    }
    client_.run(command, deadline_);
    await(Emulator::mark("end"));
    const std::string text = client_.run("capture-pane -p", deadline_);
    const auto cursor = split(client_.run("display -p '#{cursor_y} #{cursor_x}'", deadline_), ' ');

    Emulator emulator(columns, rows);
    emulator.feed(output);
    const Position at = emulator.screen().cursor.value();
    EXPECT_EQ(fmt::format("{}{} {}", text_of(emulator.screen()), at.row, at.column),
              fmt::format("{}{} {}", text, cursor[0], std::min(std::stoi(cursor[1]), columns - 1)))
        << testing::PrintToString(output);
  }

 private:
  void await(const std::string& text) {
    ASSERT_TRUE(grown_.wait_until([&] { return heard_.ends_with(text); }, deadline_));
    heard_.clear();
  }

  Deadline deadline_ = Deadline::after(5min);
  TemporaryFolder folder_;
  std::string heard_;
  Signal grown_;
  ControlClient client_{{folder_.path(),
                         current_environment(),
                         columns,
                         rows,
                         {"sh", "-c", "stty raw -echo; printf ready; exec cat"}},
                        {[this](std::string_view bytes, Instant) {
                           heard_ += bytes;
                           grown_.notify();
                         },
                         [] {}},
                        deadline_};
};

// ^ stands for Escape, and # for a number. Left out is what only tmux does: a bare line feed past
// the last column, and inserting or deleting rows outside the scroll region.
TEST_F(Agreement, OnRandomDrawing) {
  const std::vector<std::string> pieces = split(
      "ab,hello "
      "world,0123456789ab,\r,\r\n,\r--------\r\t,^[#;#H,^[#A,^[#B,^[#C,^[#D,^[#E,^[#F,^[#G,\r^[#d,"
      "^[K,^[1K,^[2K,^[J,^[1J,^[2J,^[3H^[#L,^[3H^[#M,^[#P,^[1@,^[#X,^[#S,^[#T,^[2;4r,^[r,\r^M,\r^D,"
      "^E,\r^7,^8,\r^[?1049hab^[?1049l,\r^[4hx^[4l,\r^[?7l0123456789abcd^[?7h\r,x^[#b,x\b,^[3G^H",
      ',');
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string output;
    for (int count = 0; count < 8; ++count) {
      for (const char letter : replace_all(pieces[random() % pieces.size()], "^", "\033")) {
        output += letter == '#' ? std::to_string(random() % 14) : std::string(1, letter);
      }
    }
    expect_for(output);
  }
}

}  // namespace
}  // namespace framegate::tmux
