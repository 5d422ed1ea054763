#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "suite/shape.h"

namespace framegate {

// A regular expression over UTF-8, in the syntax that JavaScript and Perl share. `^` and `$` match
// at each line.
class Pattern {
 public:
  struct Match {
    size_t start = 0;
    size_t end = 0;
    std::string value;  // the first group, or else the whole match
  };

  // Throws BadInput.
  explicit Pattern(const std::string& source);

  // Compiled once for each source.
  static const Pattern& of(const std::string& source);
  // shape::pattern(), checked by this engine.
  static Shape shape();

  // Throws Broken if the search takes too long.
  std::optional<Match> find(std::string_view text, size_t from = 0) const;

 private:
  std::string source_;
  std::shared_ptr<void> code_;
};

}  // namespace framegate
