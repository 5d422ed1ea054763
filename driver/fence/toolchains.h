#pragma once

#include <set>

#include "async/child.h"

namespace framegate {

// What the programs on the user's PATH need in order to run. The rest of the home folder stays
// hidden, even where it lies next to them, as Cargo's credentials do.
struct Toolchains {
  std::set<fs::path> paths;    // besides the system's folders
  std::set<fs::path> in_home;  // those found through $HOME, relative to it
  Environment variables;       // PATH, and the version managers' own
};

Toolchains find_toolchains();

// Makes what is `in_home` reachable from another home folder.
void link_into_home(const Toolchains& toolchains, const fs::path& home);

// The host's folders of programs, libraries and settings. Some may not exist.
const std::vector<fs::path>& system_folders();

}  // namespace framegate
