#pragma once

#include <string>

#include "base/files.h"

namespace framegate {

// The Content-Type for a file, by its extension.
std::string mime_type(const fs::path& file);

}  // namespace framegate
