#include <unistd.h>

#include "core/error.h"
#include "core/options.h"
#include "tui/screen.h"

namespace switchyard {
namespace {

constexpr std::string_view usage = R"(Browses Switchyard's sessions in the terminal.

  --url URL    the daemon (http://127.0.0.1:7420)
)";

constexpr std::chrono::seconds refresh_when_idle{5};

void run_tui(const Options& options) {
  Model model{Client(options.required("url"))};
  model.refresh();
  Screen screen;
  while (model.mode != Mode::quit) {
    if (isatty(STDIN_FILENO) == 0) {
      throw Error(Fault::invalid, "the input is not a terminal");
    }
    screen.draw(model);
    if (const auto key = Screen::read_key(refresh_when_idle)) {
      model.press(*key);
    } else {
      model.refresh();
    }
  }
}

}  // namespace
}  // namespace switchyard

int main(int argc, char** argv) {
  return switchyard::run_program({argv, static_cast<size_t>(argc)}, switchyard::usage,
                                 {{"url", "http://127.0.0.1:7420"}}, switchyard::run_tui);
}
