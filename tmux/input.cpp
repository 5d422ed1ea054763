#include "tmux/input.h"

#include <vterm.h>

#include <cctype>
#include <map>

#include "base/error.h"
#include "base/text.h"

namespace framegate::tmux {
namespace {

VTermModifier modifiers_of(const Key& key) {
  return static_cast<VTermModifier>((key.shift ? VTERM_MOD_SHIFT : 0) |
                                    (key.alt || key.meta ? VTERM_MOD_ALT : 0) |
                                    (key.control ? VTERM_MOD_CTRL : 0));
}

std::string take_output(const Emulator& emulator) {
  std::string bytes(vterm_output_get_buffer_current(emulator.vterm()), '\0');
  vterm_output_read(emulator.vterm(), bytes.data(), bytes.size());
  return bytes;
}

// The keys that are sent as a sequence with their modifiers in it.
std::optional<VTermKey> sequence_key(const std::string& name) {
  static const std::map<std::string, VTermKey> keys = [] {
    std::map<std::string, VTermKey> named = {
        {"ArrowUp", VTERM_KEY_UP},     {"ArrowDown", VTERM_KEY_DOWN},
        {"ArrowLeft", VTERM_KEY_LEFT}, {"ArrowRight", VTERM_KEY_RIGHT},
        {"Insert", VTERM_KEY_INS},     {"Delete", VTERM_KEY_DEL},
        {"Home", VTERM_KEY_HOME},      {"End", VTERM_KEY_END},
        {"PageUp", VTERM_KEY_PAGEUP},  {"PageDown", VTERM_KEY_PAGEDOWN}};
    for (int number = 1; number <= 12; ++number) {
      named[fmt::format("F{}", number)] = static_cast<VTermKey>(VTERM_KEY_FUNCTION(number));
    }
    return named;
  }();
  const auto found = keys.find(name);
  return found == keys.end() ? std::nullopt : std::optional(found->second);
}

char with_shift(char letter) {
  constexpr std::string_view plain = "`1234567890-=[]\\;',./";
  constexpr std::string_view shifted = "~!@#$%^&*()_+{}|:\"<>?";
  const size_t at = plain.find(letter);
  return at != std::string_view::npos ? shifted[at] : static_cast<char>(std::toupper(letter));
}

char with_control(char letter) {
  static const std::map<char, char> others = {{' ', 0},    {'2', 0},    {'3', 0x1b}, {'4', 0x1c},
                                              {'5', 0x1d}, {'6', 0x1e}, {'7', 0x1f}, {'/', 0x1f},
                                              {'-', 0x1f}, {'8', 0x7f}, {'?', 0x7f}};
  if (letter >= '@') {
    return static_cast<char>(letter % 32);
  }
  if (!others.contains(letter)) {
    throw BadInput("a terminal has no way to send Control+{}", letter);
  }
  return others.at(letter);
}

// Without Alt, which is an Escape before these bytes.
std::string plain_key_bytes(const Key& key) {
  const std::map<std::string, std::string> named = {{"Enter", "\r"},
                                                    {"Escape", "\033"},
                                                    {"Tab", key.shift ? "\033[Z" : "\t"},
                                                    {"Backspace", key.control ? "\b" : "\x7f"}};
  if (named.contains(key.name)) {
    return named.at(key.name);
  }
  if (key.code != 0 || (key.control && key.name.size() > 1)) {
    throw BadInput("a terminal has no way to send {}{}", key.control ? "Control+" : "", key.name);
  }
  if (key.name.size() > 1) {
    return key.name;
  }
  const char letter = key.shift ? with_shift(key.name[0]) : key.name[0];
  return {key.control ? with_control(letter) : letter};
}

}  // namespace

std::string key_bytes(const Emulator& emulator, const Key& key) {
  const VTermModifier modifiers = modifiers_of(key);
  if (modifiers == VTERM_MOD_NONE && (key.name == "Home" || key.name == "End")) {
    return key.name == "Home" ? "\033[1~" : "\033[4~";  // as tmux's terminfo entry says
  }
  if (const std::optional<VTermKey> special = sequence_key(key.name)) {
    vterm_keyboard_key(emulator.vterm(), *special, modifiers);
    return take_output(emulator);
  }
  return (key.alt || key.meta ? "\033" : "") + plain_key_bytes(key);
}

std::string paste_bytes(const Emulator& emulator, std::string_view text) {
  vterm_keyboard_start_paste(emulator.vterm());
  const std::string start = take_output(emulator);
  vterm_keyboard_end_paste(emulator.vterm());
  return start + replace_all(replace_all(text, "\r\n", "\r"), "\n", "\r") + take_output(emulator);
}

std::string mouse_move_bytes(const Emulator& emulator, Position to, const Key& held) {
  vterm_mouse_move(emulator.vterm(), to.row, to.column, modifiers_of(held));
  return take_output(emulator);
}

std::string mouse_button_bytes(const Emulator& emulator, MouseButton button, bool down,
                               const Key& held) {
  vterm_mouse_button(emulator.vterm(), static_cast<int>(button), down, modifiers_of(held));
  const std::string bytes = take_output(emulator);
  return emulator.wants_mouse() ? bytes : "";  // libvterm reports buttons in any mode
}

}  // namespace framegate::tmux
