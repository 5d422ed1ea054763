#include "base/shell_words.h"

#include <cctype>

#include "base/text.h"

namespace framegate {
namespace {

bool is_plain(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter >= 0x80 ||
         std::string_view("%+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
}

}  // namespace

std::optional<std::vector<std::string>> plain_words(std::string_view line) {
  line = trim(line);
  std::vector<std::string> words(1);
  for (size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '\'' || letter == '"') {
      const size_t end = line.find_first_of(letter == '"' ? "\"$`\\" : "'", at + 1);
      if (end == std::string_view::npos || line[end] != letter) {
        return std::nullopt;
      }
      words.back() += line.substr(at + 1, end - at - 1);
      at = end;
    } else if (letter == ' ') {
      at = line.find_first_not_of(' ', at) - 1;
      words.emplace_back();
    } else if (is_plain(letter)) {
      words.back() += letter;
    } else {
      return std::nullopt;
    }
  }
  return words[0].find('=') == std::string::npos ? std::optional(words) : std::nullopt;
}

}  // namespace framegate
