#pragma once

#include <string>
#include <string_view>

#include "tmux/screen/screen.h"

namespace framegate::tmux {

// Such as "bold underline=curly fg=red bg=#102030 ul=208". Empty for plain text.
std::string style_words(const Style& style);

// Sets what one such word says. False if it is no such word.
bool apply_style_word(std::string_view word, Style& style);

// Digits alone, with nothing before or after.
std::optional<int> parse_count(std::string_view text, int base = 10);

}  // namespace framegate::tmux
