// `framegate`. Starting the whole tool takes longer than comparing two screenshots, so this program
// does `diff` itself and hands every other call to framegate-driver.

#include <CLI/CLI.hpp>
#include <dlfcn.h>
#include <malloc.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/files.h"
#include "diff/command.h"

namespace framegate {
namespace {

const image::Vision* load_vision() {
  static const image::Vision* const vision = [] {
    void* module = ::dlopen((program_folder() / "framegate-vision.so").c_str(), RTLD_LAZY);
    void* entry = module == nullptr ? nullptr : ::dlsym(module, "framegate_vision");
    if (entry == nullptr) {
      throw Broken("{}. Build or install framegate again.", ::dlerror());
    }
    return reinterpret_cast<image::VisionSource>(entry)();
  }();
  return vision;
}

int diff(int argc, char** argv) {
  // Each pair in a folder then reuses the memory of the last, instead of faulting in its own.
  ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
  ::mallopt(M_TOP_PAD, 4 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 64 << 20);

  CLI::App app("", "framegate");
  Status status = Status::pass;
  add_diff_command(app, status, load_vision);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& mistake) {
    return app.exit(mistake) == 0 ? 0 : static_cast<int>(Status::bad_input);
  }
  return static_cast<int>(status);
}

[[noreturn]] void hand_over(char** argv) {
  const fs::path driver = program_folder() / "framegate-driver";
  ::execv(driver.c_str(), argv);
  throw Broken("cannot start {}: {}. Build or install framegate again.", driver.string(),
               std::strerror(errno));
}

}  // namespace
}  // namespace framegate

int main(int argc, char** argv) {
  try {
    if (argc > 1 && std::string_view(argv[1]) == "diff") {
      const int status = framegate::diff(argc, argv);
      // Without taking OpenCV and its libraries down in order.
      std::_Exit(std::fflush(stdout) == 0 ? status : static_cast<int>(framegate::Status::broken));
    }
    framegate::hand_over(argv);
  } catch (const std::exception& failure) {
    fmt::print(stderr, "framegate: {}\n", failure.what());
    return static_cast<int>(framegate::status_of(failure));
  }
}
