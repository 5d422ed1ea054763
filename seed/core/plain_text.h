#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace switchyard {

/// The lines of a transcript, with control sequences dropped and backspaces applied.
std::vector<std::string> plain_lines(std::string_view transcript);

}  // namespace switchyard
