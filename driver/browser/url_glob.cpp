#include "browser/url_glob.h"

#include <fmt/core.h>

#include <vector>

#include "base/text.h"

namespace framegate {

UrlGlob::UrlGlob(std::string glob) : text_(std::move(glob)), whole_(text_) {
  if (whole_.find("://") == std::string::npos && !whole_.starts_with("**")) {
    whole_.insert(0, whole_.starts_with('/') ? "**" : "**/");
  }
}

bool UrlGlob::matches(const std::string& url) const {
  // reached[n]: the glob so far can match the URL's first n bytes. std::regex would recurse on
  // each byte, and a URL can be very long.
  std::vector<bool> reached(url.size() + 1);
  reached[0] = true;
  for (size_t at = 0; at < whole_.size(); ++at) {
    if (whole_[at] == '*') {
      const bool crosses = whole_.compare(at, 2, "**") == 0;
      for (size_t n = 0; n < url.size(); ++n) {
        reached[n + 1] = reached[n + 1] || (reached[n] && (crosses || url[n] != '/'));
      }
    } else {
      for (size_t n = url.size(); n > 0; --n) {
        reached[n] = reached[n - 1] && url[n - 1] == whole_[at];
      }
      reached[0] = false;
    }
  }
  return reached.back() || reached[std::min(url.find_first_of("?#"), url.size())];
}

std::string UrlGlob::expression() const {
  std::string source;
  for (const char c : whole_) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = std::isalnum(byte) != 0 || byte >= 0x80 || c == '*';
    source += plain ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
  }
  source = replace_all(replace_all(replace_all(source, "**", ".{0,}"), "*", "[^/]*"), "{0,}", "*");
  return "^" + source + "([?#].*)?$";
}

std::string UrlGlob::wildcard() const {
  return replace_all(whole_, "\\", "\\\\") + "*";
}

}  // namespace framegate
