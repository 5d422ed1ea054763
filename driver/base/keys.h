#pragma once

#include <string>
#include <string_view>

namespace framegate {

// A key and the modifiers held with it, under the browser's names, for pages and terminals alike.
struct Key {
  std::string name;  // one character, such as "a" or " ", or a name, such as "ArrowDown" or "F5"
  int code = 0;      // a named key's Windows virtual-key code; 0 for a character
  bool control = false;
  bool alt = false;
  bool shift = false;
  bool meta = false;
};

// Reads "Control+Shift+ArrowUp", "Space", "+" and the like. Throws BadInput.
Key parse_key(std::string_view text);

}  // namespace framegate
