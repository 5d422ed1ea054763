#include "tmux/emulator.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "tmux/drawing.h"
#include "tmux/pen.h"
#include "tmux/screen/style_words.h"
#include "tmux/unicode.h"

// Only sequences that tmux acts on reach libvterm, with their numbers in range: its parser trusts
// its input.

namespace framegate::tmux {
namespace {

constexpr std::string_view mark_prefix = "7770;";  // as in pane.sh
constexpr std::string_view joiner = "\u200D";
constexpr size_t most_bytes_in_a_cell = 64;

// Zero for one that was left out.
std::vector<int> numbers_of(std::string_view parameters) {
  std::vector<int> numbers;
  for (const std::string& part : split(parameters, ';')) {
    numbers.push_back(std::min(parse_count(part).value_or(0), 9999));
  }
  return numbers;
}

// Whether a character is part of the emoji before it: a skin tone, or whatever follows a joiner.
bool continues_emoji(const Cell& before, char32_t code) {
  const bool skin_tone = code >= 0x1f3fb && code <= 0x1f3ff;
  return (skin_tone && before.wide) || (code >= 0x2100 && before.text.ends_with(joiner));
}

}  // namespace

Emulator::Emulator(int columns, int rows) : grid_(columns, rows) {
  place_cursor();
}

void Emulator::feed(std::string_view bytes) {
  reader_.read(bytes);
  place_cursor();
}

void Emulator::resize(int columns, int rows) {
  grid_.resize(columns, rows);
  place_cursor();
}

std::string Emulator::mark(std::string_view text) {
  return fmt::format("\033]{}{}\a", mark_prefix, text);
}

void Emulator::place_cursor() {
  grid_.screen.cursor = cursor_visible_ ? std::optional(grid_.cursor()) : std::nullopt;
}

void Emulator::ascii(std::string_view text) {
  // libvterm decodes each run into a buffer on the stack.
  constexpr size_t longest_run = 256;
  for (size_t at = 0; at < text.size(); at += longest_run) {
    grid_.write(text.substr(at, longest_run));
  }
  last_character_ = text.back();
  last_width_ = 1;
}

void Emulator::character(char32_t code, std::string_view utf8) {
  const int width = width_of(code);
  Cell* before = grid_.cell_before_cursor();
  if (before != nullptr && (width == 0 || continues_emoji(*before, code))) {
    if (before->text.size() < most_bytes_in_a_cell) {
      before->text += utf8;
    }
  } else if (width > 0 && width <= screen().width()) {
    grid_.put(utf8, width);
    last_character_ = utf8;
    last_width_ = width;
  }
}

void Emulator::repeat(int count) {
  count = grid_.wrap_pending() ? 0 : std::min(count, screen().width() - grid_.cursor().column);
  for (int done = 0; done < count && !last_character_.empty(); ++done) {
    if (last_character_.size() == 1) {
      grid_.write(last_character_);
    } else {
      grid_.put(last_character_, last_width_);
    }
  }
}

void Emulator::control(char code) {
  if (code == '\b') {
    apply_drawing(grid_, 'D', 1, 0);
  } else if (is_one_of(code, "\t\n\v\f\r\x0e\x0f")) {
    grid_.write({&code, 1});
  }
}

void Emulator::escape(std::string_view body) {
  static constexpr std::array<std::string_view, 10> known = {"D",  "E",  "H",  "M",  "c",
                                                             "(0", "(B", ")0", ")B", "#8"};
  if (body == "7") {
    saved_ = {grid_.cursor(), grid_.pen};
  } else if (body == "8") {
    restore(saved_);
  } else if (body == "c") {
    grid_.pen = {};
    saved_ = {};
    cursor_visible_ = true;
    wants_mouse_ = false;
    grid_.wraps = true;
    grid_.set_region({0, screen().height() - 1});
  }
  if (std::ranges::find(known, body) != known.end()) {
    grid_.write(fmt::format("\033{}", body));
  }
}

void Emulator::csi(std::string_view parameters, char command) {
  if (parameters.starts_with('?') && is_one_of(command, "hl") &&
      parameters.find_first_not_of("?0123456789;") == std::string_view::npos) {
    for (const int mode : numbers_of(parameters.substr(1))) {
      set_private_mode(mode, command == 'h');
    }
  }
  if (parameters.find_first_not_of("0123456789:;") != std::string_view::npos) {
    return;
  }
  if (command == 'm') {
    apply_rendition(parameters, grid_.pen);
    return;
  }
  std::vector<int> numbers = numbers_of(parameters);
  numbers.resize(2);
  const auto [first, second] = std::pair(numbers[0], numbers[1]);
  if (command == 's' || command == 'u') {
    escape(command == 's' ? "7" : "8");
  } else if (command == 'b') {
    repeat(std::max(first, 1));
  } else {
    apply_drawing(grid_, command, first, second);
  }
}

void Emulator::set_private_mode(int mode, bool on) {
  // Cursor keys, origin, wrapping, the mouse, and bracketed paste.
  static constexpr std::array known = {1, 6, 7, 1000, 1002, 1003, 1005, 1006, 2004};
  if (std::ranges::find(known, mode) != known.end()) {
    grid_.write(fmt::format("\033[?{}{}", mode, on ? 'h' : 'l'));
  } else if (mode == 25) {
    cursor_visible_ = on;
  } else if (mode == 47 || mode == 1047 || mode == 1049) {
    grid_.use_alternate_screen(on);
  }
  if (mode == 7) {
    grid_.wraps = on;
  } else if (mode >= 1000 && mode <= 1003) {
    wants_mouse_ = on && mode != 1001;
  } else if (mode == 1049 && on && !before_alternate_) {
    before_alternate_ = {grid_.cursor(), grid_.pen};
  } else if (mode == 1049 && !on && before_alternate_) {
    restore(*before_alternate_);
    before_alternate_.reset();
  }
}

void Emulator::restore(const SavedCursor& saved) {
  grid_.cancel_wrap();
  grid_.move_cursor(saved.position);
  grid_.pen = saved.pen;
}

void Emulator::osc(std::string_view body) {
  if (body.starts_with(mark_prefix) && on_mark) {
    on_mark(body.substr(mark_prefix.size()));
  }
}

}  // namespace framegate::tmux
