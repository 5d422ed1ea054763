#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.h"

namespace framegate {

// The total size of the files that the globs match, each counted once; "!glob" leaves some out.
// Throws Broken where a glob matches nothing, since a bundle that moved would weigh nothing.
std::int64_t total_size(const fs::path& root, const std::vector<std::string>& globs, bool gzip);

}  // namespace framegate
