#include "fence/paths.h"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace framegate {

std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != end(entry);
       entry.increment(failure)) {
    entries.push_back(*entry);
  }
  return entries;
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

fs::path real_path(const fs::path& path) {
  std::error_code failure;
  fs::path real = fs::weakly_canonical(fs::absolute(path), failure);
  if (failure) {
    real = fs::absolute(path).lexically_normal();
  }
  return real.has_filename() ? real : real.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') {
    return real_path(home);
  }
  const passwd* user = ::getpwuid(::getuid());
  return real_path(user != nullptr ? user->pw_dir : "/nonexistent");
}

bool is_common(const fs::path& folder) {
  constexpr std::array common = {"/", "/tmp", "/var", "/var/tmp", "/var/home", "/run", "/home"};
  return std::ranges::count(common, folder.native()) > 0;
}

bool is_private(const fs::path& folder) {
  return is_common(folder) || is_within(home_folder(), folder);
}

}  // namespace framegate
