#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framegate {

// Masks the values of a suite's secret variables.
class Secrets {
 public:
  Secrets() = default;
  // Reads the variables of these names from the environment.
  explicit Secrets(const std::vector<std::string>& names);

  struct Span {
    size_t begin = 0;
    size_t end = 0;
  };

  // Also finds a value as JSON, a URL, a shell line, a script, a selector or a pattern would spell
  // it, and the start of one that was cut short with an ellipsis. In order, and never overlapping.
  std::vector<Span> find(std::string_view text) const;

  std::string mask(std::string_view text) const;

 private:
  std::vector<std::string> values_;
};

}  // namespace framegate
