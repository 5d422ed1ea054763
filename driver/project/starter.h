#pragma once

#include <vector>

#include "base/files.h"

namespace framegate {

// Writes a suite for the Next.js, Vite or static site in `folder`, or else for a sample page.
// Returns the new files. Throws BadInput if there is a suite already.
std::vector<fs::path> write_starter(const fs::path& folder);

}  // namespace framegate
