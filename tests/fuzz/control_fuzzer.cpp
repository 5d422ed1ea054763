// The input is what tmux says in control mode. Its other lines are taken as output too, and an
// empty one resizes the terminal. Every screen that comes of it must survive being a golden.

#include "base/text.h"
#include "tests/fuzz/require.h"
#include "tmux/control_parser.h"
#include "tmux/emulator.h"
#include "tmux/screen/format.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace framegate;
  using namespace framegate::tmux;
  ControlParser parser;
  Emulator emulator(9, 4);
  int heard = 0;
  for (const std::string& line : split({reinterpret_cast<const char*>(data), size}, '\n')) {
    const ControlEvent event = parser.read(line);
    emulator.feed(event.kind == ControlEvent::Kind::output ? event.text : line);
    heard += static_cast<int>(line.size());
    if (line.empty()) {
      emulator.resize(2 + heard % 19, 2 + heard % 5);
    }
  }
  const Screen seen = as_seen(emulator.screen(), {{heard % 7, heard % 11, 1, heard % 3}});
  require(parse_screen(write_screen(seen), "the screen") == seen);
  return 0;
}
