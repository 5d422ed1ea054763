#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

// Git, about the repository that holds a folder. Output comes without its last line break.

namespace framegate {

// Throws Broken if it fails.
std::string git(const fs::path& folder, const std::vector<std::string>& arguments);

// Nothing where git is missing or says no.
std::optional<std::string> ask_git(const fs::path& folder,
                                   const std::vector<std::string>& arguments);

}  // namespace framegate
