#pragma once

#include <string>
#include <string_view>

// The text of tmux's control mode.
namespace switchyard::control {

/// Undoes the octal escapes in the data of an %output line.
std::string unescape(std::string_view data);

/// One argument of a tmux command, whatever it holds.
std::string quote(std::string_view argument);

/// The arguments that make `send-keys -H` type exactly these bytes.
std::string hex_keys(std::string_view bytes);

}  // namespace switchyard::control
