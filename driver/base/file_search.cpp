#include <fnmatch.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/files.h"
#include "base/text.h"

namespace framegate {
namespace {

void search(const fs::path& path, std::span<const std::string> parts, std::set<fs::path>& found) {
  std::error_code ignored;
  if (parts.empty()) {
    if (fs::is_regular_file(path, ignored)) {
      found.insert(path.lexically_normal());
    }
    return;
  }
  const std::string& part = parts.front();
  if (part.find_first_of("*?[") == std::string::npos) {
    search(path / part, parts.subspan(1), found);
    return;
  }
  const bool any_depth = part == "**";
  if (any_depth) {
    search(path, parts.subspan(1), found);
  }
  for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, ignored)) {
    if (fnmatch(part.c_str(), entry.path().filename().c_str(), FNM_PERIOD) == 0) {
      // `**` follows no links, which could lead in a circle.
      search(entry.path(), any_depth && !entry.is_symlink() ? parts : parts.subspan(1), found);
    }
  }
}

}  // namespace

std::vector<fs::path> find_files(const fs::path& folder, const std::string& pattern) {
  std::set<fs::path> found;
  search(pattern.starts_with('/') ? "/" : folder, split(pattern, '/'), found);
  return {found.begin(), found.end()};
}

}  // namespace framegate
