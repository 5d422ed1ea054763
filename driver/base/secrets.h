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

  // Also finds a value as JSON, a URL or a shell line would spell it.
  std::string mask(std::string_view text) const;

  // One asterisk for each character, so that a terminal's columns stay in place.
  std::string mask_in_place(std::string_view text) const;

 private:
  std::vector<std::string> spellings_;  // longest first
};

}  // namespace framegate
