#include "core/plain_text.h"

namespace switchyard {
namespace {

void erase_last_character(std::string& line) {
  const auto continues = [](unsigned char byte) { return (byte & 0xC0U) == 0x80U; };
  while (!line.empty() && continues(line.back())) {
    line.pop_back();
  }
  if (!line.empty()) {
    line.pop_back();
  }
}

}  // namespace

std::vector<std::string> plain_lines(std::string_view transcript) {
  std::vector<std::string> lines(1);
  bool in_sequence = false;
  for (const char byte : transcript) {
    if (in_sequence) {
      in_sequence = byte == '[' || byte < '@';
    } else if (byte == '\x1b') {
      in_sequence = true;
    } else if (byte == '\n') {
      lines.emplace_back();
    } else if (byte == '\b') {
      erase_last_character(lines.back());
    } else if (static_cast<unsigned char>(byte) >= ' ') {
      lines.back() += byte;
    }
  }
  return lines;
}

}  // namespace switchyard
