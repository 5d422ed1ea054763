#pragma once

#include <string_view>

#include "tmux/screen/screen.h"

namespace framegate::tmux {

// Applies the parameters of one "select graphic rendition" sequence, such as "1;38:2::0:0:255".
void apply_rendition(std::string_view parameters, Style& pen);

}  // namespace framegate::tmux
