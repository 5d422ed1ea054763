#include "fence/fonts.h"

#include <fmt/core.h>

#include <map>

#include "base/encoding.h"
#include "base/text.h"
#include "fence/paths.h"

namespace framegate {
namespace {

void collect_sizes(const fs::path& folder, std::map<std::string, std::uintmax_t>& sizes) {
  for (const fs::directory_entry& entry : entries_of(folder)) {
    std::error_code failure;
    if (entry.is_directory(failure)) {
      collect_sizes(entry.path(), sizes);
    } else if (const auto pinned = sizes.find(entry.path().filename()); pinned != sizes.end()) {
      const std::uintmax_t size = entry.file_size(failure);
      pinned->second += failure ? 0 : size;
    }
  }
}

}  // namespace

FontSet installed_fonts() {
  constexpr std::string_view opening = "<glob>*/";
  std::map<std::string, std::uintmax_t> sizes;
  for (const std::string& line : split(font_configuration(), '\n')) {
    if (std::string_view text = trim(line); text.starts_with(opening)) {
      text.remove_prefix(opening.size());
      sizes.emplace(text.substr(0, text.find('<')), 0);
    }
  }
  collect_sizes("/usr/share/fonts", sizes);
  FontSet fonts;
  std::string listing(font_configuration());
  for (const auto& [name, size] : sizes) {
    listing += fmt::format("{} {}\n", name, size);
    if (size == 0) {
      fonts.missing.push_back(name);
    }
  }
  fonts.fingerprint = sha256(listing).substr(0, 12);
  return fonts;
}

}  // namespace framegate
