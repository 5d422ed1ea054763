#pragma once

#include <string_view>

namespace framegate {

enum class Quote {
  none,
  literal,           // '...'
  expanding,         // "..." or <<END
  literal_document,  // <<'END'
};

// What is open at the end of the first part of a shell script.
Quote open_shell_quote(std::string_view text);

// Whether the first part of a JavaScript source ends inside a string or a template.
bool ends_in_script_string(std::string_view text);

}  // namespace framegate
