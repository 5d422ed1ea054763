#include "suite/scalar.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <regex>

#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;
using Units = std::map<std::string_view, double>;

std::optional<double> quantity(std::string_view text, const Units& units) {
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  const auto unit = units.find(trim(text.substr(end - text.data())));
  if (failure != std::errc() || unit == units.end() || !std::isfinite(number * unit->second)) {
    return std::nullopt;
  }
  return number * unit->second;
}

double amount(const std::string& text, const Units& units, double most, std::string_view wanted) {
  const std::optional<double> value = quantity(text, units);
  if (!value || *value < 0 || *value > most) {
    throw BadInput("'{}' is not {}", shorten(text), wanted);
  }
  return *value;
}

std::optional<std::int64_t> whole(std::string_view text) {
  constexpr double most = 1e15;
  const std::optional<double> value = quantity(text, {{"", 1}});
  if (!value || std::floor(*value) != *value || std::abs(*value) > most) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*value);
}

Json parse_size(const std::string& text) {
  constexpr int most = 16384;
  const std::vector<std::string> sides = split(text, 'x');
  const std::int64_t width = whole(trim(sides.front())).value_or(0);
  const std::int64_t height = whole(trim(sides.back())).value_or(0);
  if (sides.size() != 2 || std::min(width, height) < 1 || std::max(width, height) > most) {
    throw BadInput("'{}' is not a size such as 1440x900, of at most {} a side", shorten(text),
                   most);
  }
  return {{"width", width}, {"height", height}};
}

void check_pattern(const std::string& text) {
  // Pages know syntax that std::regex lacks, and those patterns are checked where they run.
  if (text.size() > 1000 || text.find("(?") != std::string::npos ||
      text.find("\\p") != std::string::npos) {
    return;
  }
  try {
    [[maybe_unused]] const std::regex compiled(text);
  } catch (const std::regex_error& error) {
    throw BadInput("'{}' is not a regular expression: {}", text, error.what());
  }
}

}  // namespace

Json parse_scalar(const Shape& shape, const std::string& text) {
  switch (shape.kind) {
    case Kind::number:
      if (const auto value = quantity(text, {{"", 1}})) {
        return *value;
      }
      throw BadInput("'{}' is not a number", shorten(text));
    case Kind::integer:
      if (const auto value = whole(text)) {
        return *value;
      }
      throw BadInput("'{}' is not a whole number", shorten(text));
    case Kind::boolean:
      if (const std::string lower = lower_case(text); lower == "true" || lower == "false") {
        return lower == "true";
      }
      throw BadInput("'{}' is neither true nor false", shorten(text));
    case Kind::duration:
      return amount(text == "0" ? "0s" : text, {{"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"h", 3.6e6}},
                    24 * 3.6e6, "a duration such as 250ms, 5s or 2m, of at most 24h");
    case Kind::bytes:
      return static_cast<std::int64_t>(amount(text,
                                              {{"", 1},
                                               {"B", 1},
                                               {"kB", 1e3},
                                               {"KB", 1e3},
                                               {"MB", 1e6},
                                               {"GB", 1e9},
                                               {"KiB", 0x1p10},
                                               {"MiB", 0x1p20},
                                               {"GiB", 0x1p30}},
                                              0x1p50, "an amount such as 512MiB or 4GiB"));
    case Kind::fraction:
      // A bare 5 is meant as 5%, and as 500% it would pass anything.
      return amount(text, {{"", 1}, {"%", 0.01}}, text.ends_with('%') ? 1e6 : 1,
                    "a fraction such as 25% or 0.25");
    case Kind::size:
      return parse_size(text);
    case Kind::choice:
      if (std::ranges::find(shape.choices, text) == shape.choices.end()) {
        throw BadInput("'{}' is not one of: {}.{}", shorten(text), join(shape.choices, ", "),
                       suggestion(text, shape.choices));
      }
      return text;
    case Kind::pattern:
      check_pattern(text);
      return text;
    default:
      return text;
  }
}

Json guess_scalar(const std::string& text) {
  if (text.size() > 32 || text.starts_with('"') || !Json::accept(text)) {
    return text;
  }
  const Json value = parse_json(text, "a value");
  return value.is_primitive() && to_text(value) == text ? value : Json(text);
}

}  // namespace framegate
