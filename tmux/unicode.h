#pragma once

#include <string>

namespace framegate::tmux {

// The columns that a character takes, as the C library tells programs. Negative for a control.
int width_of(char32_t code);

std::string to_utf8(char32_t code);

}  // namespace framegate::tmux
