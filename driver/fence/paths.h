#pragma once

#include <vector>

#include "base/files.h"

// Questions about the host's files that never throw: what we may not read is not there.

namespace framegate {

std::vector<fs::directory_entry> entries_of(const fs::path& folder);
bool is_there(const fs::path& path);
bool is_folder(const fs::path& path);

// Absolute, and with links followed as far as the path exists.
fs::path real_path(const fs::path& path);

// Whether `path` is `folder` or below it, going by their spelling.
bool is_within(const fs::path& path, const fs::path& folder);

// By $HOME.
fs::path home_folder();

// Whether `folder` is one of the machine's own, where many people or programs keep their files.
bool is_common(const fs::path& folder);

// Whether showing all of `folder` would show the home folder, or the host's temporary files.
bool is_private(const fs::path& folder);

}  // namespace framegate
