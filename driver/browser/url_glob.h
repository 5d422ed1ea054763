#pragma once

#include <string>

namespace framegate {

// `*` stops at `/`, and `**` does not. A query is matched only where the glob has one, and a glob
// without a scheme may begin after any `/`.
class UrlGlob {
 public:
  explicit UrlGlob(std::string glob);

  bool matches(const std::string& url) const;

  const std::string& text() const { return text_; }
  // The same for a page's scripts, as a regular expression.
  std::string expression() const;
  // For the Fetch domain. It matches at least as much.
  std::string wildcard() const;

 private:
  std::string text_;
  std::string whole_;
};

}  // namespace framegate
