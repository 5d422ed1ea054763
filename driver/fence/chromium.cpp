#include "fence/chromium.h"

#include <unistd.h>

#include <array>
#include <fstream>

#include "async/child.h"
#include "base/error.h"

namespace framegate {
namespace {

std::string start_of(const fs::path& file) {
  std::string start(4096, '\0');
  std::ifstream(file).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start;
}

bool is_program(const fs::path& file) {
  return ::access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file);
}

fs::path behind_wrapper(const fs::path& program) {
  fs::path file = fs::canonical(program);
  const fs::path folder = file.parent_path();
  if (start_of(file).starts_with("#!")) {
    const std::array candidates = {
        folder / "../lib/chromium" / file.filename(),
        folder / "../lib64/chromium-browser" / file.filename(),
        folder / file.stem(),
        folder / (file.filename() == "google-chrome" ? "chrome" : ""),
    };
    for (const fs::path& candidate : candidates) {
      if (is_program(candidate) && !start_of(candidate).starts_with("#!")) {
        return fs::canonical(candidate);
      }
    }
  }
  return file;
}

bool is_snap(const fs::path& file) {
  return file.filename() == "snap" || start_of(file).find("/snap/bin/") != std::string::npos;
}

}  // namespace

std::optional<fs::path> find_chromium(const std::string& chosen) {
  if (!chosen.empty()) {
    const auto found = is_program(chosen) ? std::optional<fs::path>(chosen) : find_program(chosen);
    if (!found) {
      throw BadInput("--chromium {}: there is no such program", chosen);
    }
    return behind_wrapper(*found);
  }
  for (const char* name : {"chromium-headless-shell", "chrome-headless-shell", "headless_shell",
                           "/usr/lib64/chromium-browser/headless_shell", "chromium",
                           "chromium-browser", "google-chrome-stable", "google-chrome", "chrome"}) {
    if (const auto found = find_program(name); found && !is_snap(fs::canonical(*found))) {
      return behind_wrapper(*found);
    }
  }
  return std::nullopt;
}

}  // namespace framegate
