#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace framegate {

struct Checkout {
  std::vector<fs::path> folders;  // the work tree, and its repository where that lies elsewhere
  std::vector<fs::path> configs;  // git's, which can hold a token: its own and its submodules'
};

// The git work tree around `folder`, or `folder` alone where there is none.
Checkout find_checkout(const fs::path& folder);

// The few settings without which git cannot read the repository.
std::string masked_git_config(std::string_view config);

}  // namespace framegate
