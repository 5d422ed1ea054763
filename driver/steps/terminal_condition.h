#pragma once

#include <optional>

#include "base/json.h"
#include "tmux/screen/screen.h"

namespace framegate {

// Whether a value of terminal_condition() holds.
bool holds_on(const Json& condition, const tmux::Screen& screen, std::optional<int> exit_status);

}  // namespace framegate
