#include "tmux/control_parser.h"

#include <gtest/gtest.h>

namespace framegate::tmux {
namespace {

using Kind = ControlEvent::Kind;

TEST(ControlParser, UnescapesOutput) {
  ControlParser parser;
  const ControlEvent event = parser.read(R"(%output %0  a\033[m\134033\015\012é\000)");
  EXPECT_EQ(event.kind, Kind::output);
  EXPECT_EQ(event.text, std::string(" a\033[m\\033\r\né") + '\0');
  EXPECT_EQ(parser.read(R"(%output %0 \x\)").text, R"(\x\)");
  EXPECT_EQ(parser.read("%output %0").text, "");
}

TEST(ControlParser, EndsAnAnswerOnlyAtItsOwnGuard) {
  ControlParser parser;
  for (const char* line : {"%begin 17 4 1", "%output %0 x", "%end 17 5 1", "%exit"}) {
    EXPECT_EQ(parser.read(line).kind, Kind::none) << line;
  }
  const ControlEvent reply = parser.read("%end 17 4 1");
  EXPECT_EQ(reply.kind, Kind::reply);
  EXPECT_EQ(reply.text, "%output %0 x\n%end 17 5 1\n%exit\n");

  parser.read("%begin 17 6 1");
  parser.read("unknown command");
  const ControlEvent failure = parser.read("%error 17 6 1");
  EXPECT_EQ(failure.kind, Kind::failure);
  EXPECT_EQ(failure.text, "unknown command\n");
}

TEST(ControlParser, HearsTheEndAndIgnoresOtherNews) {
  ControlParser parser;
  for (const char* line : {"", "%layout-change @0 b25d,80x24,0,0,0", "%end 1 1 1", "%future"}) {
    EXPECT_EQ(parser.read(line).kind, Kind::none) << line;
  }
  const ControlEvent exit = parser.read("%exit too far behind");
  EXPECT_EQ(exit.kind, Kind::exit);
  EXPECT_EQ(exit.text, "too far behind");
}

}  // namespace
}  // namespace framegate::tmux
