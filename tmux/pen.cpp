#include "tmux/pen.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "tmux/screen/style_words.h"

namespace framegate::tmux {
namespace {

using Numbers = std::span<const uint32_t>;

uint32_t number_of(std::string_view text) {
  return parse_count(text).value_or(0);
}

Colour palette(uint32_t index) {
  return {Colour::Kind::palette, index & 0xffU};
}

Colour* colour_set_by(uint32_t code, Style& pen) {
  switch (code) {
    case 38:
      return &pen.foreground;
    case 48:
      return &pen.background;
    case 58:
      return &pen.underline_colour;
    default:
      return nullptr;
  }
}

// "5, index" or "2, red, green, blue". Returns how many numbers it took.
size_t read_colour(Numbers numbers, Colour& colour) {
  if (numbers.size() >= 2 && numbers[0] == 5) {
    colour = palette(numbers[1]);
    return 2;
  }
  if (numbers.size() >= 4 && numbers[0] == 2) {
    colour = {Colour::Kind::rgb,
              (numbers[1] & 0xffU) << 16U | (numbers[2] & 0xffU) << 8U | (numbers[3] & 0xffU)};
    return 4;
  }
  return numbers.size();
}

void apply_with_colons(std::string_view parameter, Style& pen) {
  std::vector<uint32_t> numbers;
  for (const std::string& part : split(parameter, ':')) {
    numbers.push_back(number_of(part));
  }
  if (Colour* colour = colour_set_by(numbers[0], pen)) {
    if (numbers.size() >= 6) {
      numbers.erase(numbers.begin() + 2);  // the colour space
    }
    read_colour(Numbers(numbers).subspan(1), *colour);
  } else if (numbers[0] == 4 && numbers[1] <= static_cast<uint32_t>(Underline::dashed)) {
    pen.underline = static_cast<Underline>(numbers[1]);
  }
}

void apply_attribute(uint32_t code, Style& pen) {
  // clang-format off
  switch (code) {
    case 0: pen = {}; break;
    case 1: pen.bold = true; break;
    case 2: pen.dim = true; break;
    case 22: pen.bold = pen.dim = false; break;
    case 3: case 23: pen.italic = code == 3; break;
    case 4: pen.underline = Underline::single; break;
    case 21: pen.underline = Underline::twice; break;
    case 24: pen.underline = Underline::none; break;
    case 5: case 6: case 25: pen.blink = code != 25; break;
    case 7: case 27: pen.reverse = code == 7; break;
    case 8: case 28: pen.hidden = code == 8; break;
    case 9: case 29: pen.strike = code == 9; break;
    case 53: case 55: pen.overline = code == 53; break;
    case 39: pen.foreground = {}; break;
    case 49: pen.background = {}; break;
    case 59: pen.underline_colour = {}; break;
    default: break;
  }
  // clang-format on
}

void apply_code(uint32_t code, Style& pen) {
  const uint32_t tens = code / 10;
  const bool foreground = tens == 3 || tens == 9;
  const bool background = tens == 4 || tens == 10;
  if ((foreground || background) && code % 10 < 8) {
    (foreground ? pen.foreground : pen.background) = palette(code % 10 + (tens > 4 ? 8 : 0));
  } else {
    apply_attribute(code, pen);
  }
}

}  // namespace

void apply_rendition(std::string_view parameters, Style& pen) {
  const std::vector<std::string> parts = split(parameters, ';');
  std::vector<uint32_t> codes(parts.size());
  std::transform(parts.begin(), parts.end(), codes.begin(), number_of);
  for (size_t at = 0; at < parts.size(); ++at) {
    if (parts[at].find(':') != std::string::npos) {
      apply_with_colons(parts[at], pen);
    } else if (Colour* colour = colour_set_by(codes[at], pen)) {
      at += read_colour(Numbers(codes).subspan(at + 1), *colour);
    } else {
      apply_code(codes[at], pen);
    }
  }
}

}  // namespace framegate::tmux
