#pragma once

#include <string>
#include <string_view>

namespace framegate {

// In lower-case hexadecimal.
std::string sha256(std::string_view bytes);

// All but letters, digits and `-._~` as %XX.
std::string percent_encode(std::string_view text);

std::string to_base64(std::string_view bytes);
// Throws BadInput.
std::string from_base64(std::string_view text);

}  // namespace framegate
