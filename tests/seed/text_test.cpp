#include <gmock/gmock.h>

#include "core/control.h"
#include "core/plain_text.h"

namespace switchyard {
namespace {

TEST(ControlMode, UnescapesOutput) {
  EXPECT_EQ(control::unescape(R"(\033[1mé\134\015\012)"), "\x1b[1mé\\\r\n");
}

TEST(ControlMode, QuotesWhatTmuxWouldExpand) {
  EXPECT_EQ(control::quote("a; \"$HOME\"\n"), R"("a; \042\044HOME\042\012")");
}

TEST(ControlMode, TypesBytesAsHex) {
  EXPECT_EQ(control::hex_keys(";é\r"), " 3b c3 a9 0d");
}

TEST(PlainText, DropsStylesAndAppliesBackspaces) {
  EXPECT_THAT(plain_lines("\x1b[1;32m✓\x1b[0m ok\r\n> né\b \b"),
              testing::ElementsAre("✓ ok", "> n"));
}

}  // namespace
}  // namespace switchyard
