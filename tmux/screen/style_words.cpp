#include "tmux/screen/style_words.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"

namespace framegate::tmux {
namespace {

template <typename T>
using Named = std::pair<std::string_view, T Style::*>;

constexpr std::array<Named<bool>, 9> flags = {{{"bold", &Style::bold},
                                               {"dim", &Style::dim},
                                               {"italic", &Style::italic},
                                               {"blink", &Style::blink},
                                               {"reverse", &Style::reverse},
                                               {"hidden", &Style::hidden},
                                               {"strike", &Style::strike},
                                               {"overline", &Style::overline},
                                               {"masked", &Style::masked}}};

constexpr std::array<Named<Colour>, 3> colours = {
    {{"fg=", &Style::foreground}, {"bg=", &Style::background}, {"ul=", &Style::underline_colour}}};

// In the order of Underline.
constexpr std::array<std::string_view, 6> underlines = {"underline=none",   "underline",
                                                        "underline=double", "underline=curly",
                                                        "underline=dotted", "underline=dashed"};

constexpr std::array<std::string_view, 16> colour_names = {
    "black",        "red",           "green",       "yellow",         "blue",
    "magenta",      "cyan",          "white",       "bright-black",   "bright-red",
    "bright-green", "bright-yellow", "bright-blue", "bright-magenta", "bright-cyan",
    "bright-white"};

std::string colour_word(Colour colour) {
  if (colour.kind == Colour::Kind::rgb) {
    return fmt::format("#{:06x}", colour.value);
  }
  return colour.value < colour_names.size() ? std::string(colour_names.at(colour.value))
                                            : std::to_string(colour.value);
}

std::optional<Colour> parse_colour(std::string_view word) {
  if (const auto* named = std::ranges::find(colour_names, word); named != colour_names.end()) {
    return Colour{Colour::Kind::palette, static_cast<uint32_t>(named - colour_names.begin())};
  }
  const bool rgb = word.size() == 7 && word.starts_with('#');
  const std::optional<int> value = rgb ? parse_count(word.substr(1), 16) : parse_count(word);
  if (!value || (!rgb && *value > 255)) {
    return std::nullopt;
  }
  return Colour{rgb ? Colour::Kind::rgb : Colour::Kind::palette, static_cast<uint32_t>(*value)};
}

}  // namespace

std::optional<int> parse_count(std::string_view text, int base) {
  int number = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), number, base);
  const bool whole = problem == std::errc() && end == text.end() && !text.starts_with('-');
  return whole ? std::optional(number) : std::nullopt;
}

std::string style_words(const Style& style) {
  std::vector<std::string> words;
  for (const auto& [name, flag] : flags) {
    if (style.*flag) {
      words.emplace_back(name);
    }
  }
  if (style.underline != Underline::none) {
    words.emplace_back(underlines.at(static_cast<size_t>(style.underline)));
  }
  for (const auto& [prefix, colour] : colours) {
    if (style.*colour != Colour{}) {
      words.push_back(std::string(prefix) + colour_word(style.*colour));
    }
  }
  return join(words, " ");
}

bool apply_style_word(std::string_view word, Style& style) {
  for (const auto& [name, flag] : flags) {
    if (word == name) {
      style.*flag = true;
      return true;
    }
  }
  for (const auto& [prefix, colour] : colours) {
    if (word.starts_with(prefix)) {
      const std::optional<Colour> parsed = parse_colour(word.substr(prefix.size()));
      style.*colour = parsed.value_or(Colour{});
      return parsed.has_value();
    }
  }
  const auto* underline = std::ranges::find(underlines, word);
  if (underline != underlines.end()) {
    style.underline = static_cast<Underline>(underline - underlines.begin());
  }
  return underline != underlines.end();
}

}  // namespace framegate::tmux
