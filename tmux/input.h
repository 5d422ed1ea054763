#pragma once

#include <string>

#include "base/keys.h"
#include "tmux/emulator.h"

// The bytes that a terminal sends, in the modes that its program has set.

namespace framegate::tmux {

// Throws BadInput for a key that terminals cannot send.
std::string key_bytes(const Emulator& emulator, const Key& key);

std::string paste_bytes(const Emulator& emulator, std::string_view text);

enum class MouseButton { left = 1, middle, right, wheel_up, wheel_down };

// These are empty where the program has not asked for such events. `held` gives the modifiers.
std::string mouse_move_bytes(const Emulator& emulator, Position to, const Key& held);
std::string mouse_button_bytes(const Emulator& emulator, MouseButton button, bool down,
                               const Key& held);

}  // namespace framegate::tmux
