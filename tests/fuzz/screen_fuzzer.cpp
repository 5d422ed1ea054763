// The input is a .screen file, or two with a zero byte between them.

#include "base/error.h"
#include "base/text.h"
#include "tests/fuzz/require.h"
#include "tmux/screen/difference.h"
#include "tmux/screen/format.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace framegate;
  using namespace framegate::tmux;
  std::vector<Screen> screens;
  try {
    for (const std::string& file : split({reinterpret_cast<const char*>(data), size}, '\0')) {
      screens.push_back(parse_screen(file, "the input"));
    }
  } catch (const BadInput&) {
    return 0;
  }
  const Screen& first = screens.front();
  for (const Screen& other : {screens.back(), as_seen(first, {{0, 1, 2, 3}})}) {
    require(compare_screens(first, other).same() == (first == other));
    text_difference(first, other);
  }
  require(parse_screen(write_screen(first), "the screen") == first);
  return 0;
}
