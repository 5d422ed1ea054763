#include "base/secrets.h"

#include <algorithm>
#include <cstdlib>

#include "base/encoding.h"
#include "base/json.h"
#include "base/text.h"

namespace framegate {

Secrets::Secrets(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const char* value = std::getenv(name.c_str());
    if (value == nullptr || *value == '\0') {
      continue;
    }
    const std::string json = to_text(value);
    spellings_.insert(spellings_.end(), {value, json.substr(1, json.size() - 2),
                                         percent_encode(value), replace_all(value, "'", "'\\''")});
    // A log's excerpt shows a value of several lines one line at a time.
    constexpr size_t telling = 8;
    std::ranges::copy_if(split(value, '\n'), std::back_inserter(spellings_),
                         [](const std::string& line) { return line.size() >= telling; });
  }
  std::ranges::sort(spellings_, std::greater(), &std::string::size);
}

std::string Secrets::mask(std::string_view text) const {
  std::string masked(text);
  for (const std::string& spelling : spellings_) {
    masked = replace_all(masked, spelling, "***");
  }
  return masked;
}

std::string Secrets::mask_in_place(std::string_view text) const {
  std::string masked(text);
  for (const std::string& spelling : spellings_) {
    masked = replace_all(masked, spelling, std::string(characters(spelling).size(), '*'));
  }
  return masked;
}

}  // namespace framegate
