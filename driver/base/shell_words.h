#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framegate {

// The words of a shell line that is one program with plain or quoted arguments, and no more.
std::optional<std::vector<std::string>> plain_words(std::string_view line);

}  // namespace framegate
