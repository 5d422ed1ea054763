#include "core/control.h"

#include <fmt/core.h>

#include <charconv>

namespace switchyard::control {

std::string unescape(std::string_view data) {
  constexpr size_t digits = 3;
  std::string bytes;
  for (size_t i = 0; i < data.size(); ++i) {
    if (data[i] == '\\' && i + digits < data.size()) {
      unsigned code = 0;
      std::from_chars(data.data() + i + 1, data.data() + i + 1 + digits, code, 8);
      bytes += static_cast<char>(code);
      i += digits;
    } else {
      bytes += data[i];
    }
  }
  return bytes;
}

std::string quote(std::string_view argument) {
  std::string quoted = "\"";
  for (const char byte : argument) {
    if (std::string_view("\"\\$~\n").find(byte) == std::string_view::npos) {
      quoted += byte;
    } else {
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    }
  }
  return quoted + '"';
}

std::string hex_keys(std::string_view bytes) {
  std::string keys;
  for (const char byte : bytes) {
    keys += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
  }
  return keys;
}

}  // namespace switchyard::control
