#include "steps/terminal_places.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/text.h"
#include "steps/pattern.h"

namespace framegate {
namespace {

struct Span {
  int first = 0;
  int last = -1;
};

// "3", "-1", "0-9" or "100--1".
Span parse_span(std::string_view text) {
  Span span;
  auto read = std::from_chars(text.begin(), text.end(), span.first);
  span.last = span.first;
  if (read.ec == std::errc() && read.ptr != text.end() && *read.ptr == '-') {
    read = std::from_chars(read.ptr + 1, text.end(), span.last);
  }
  const bool backwards = span.last < span.first && (span.last < 0) == (span.first < 0);
  if (read.ec != std::errc() || read.ptr != text.end() || backwards ||
      std::min(span.first, span.last) < -tmux::max_screen_side ||
      std::max(span.first, span.last) >= tmux::max_screen_side) {
    throw BadInput("'{}' is not a number such as 0 or -1, or a range such as 100-119", text);
  }
  return span;
}

// The first and the count.
std::pair<int, int> extent(const Json& place, const char* one, const char* many, int size) {
  const Span span = parse_span(place.value(one, place.value(many, "0--1")));
  const auto absolute = [size](int index) { return index < 0 ? size + index : index; };
  return {absolute(span.first), absolute(span.last) + 1 - absolute(span.first)};
}

std::optional<Pattern::Match> find_in(const Json& place, const std::string& line, size_t from) {
  if (place.contains("matches")) {
    return Pattern::of(place.at("matches")).find(line, from);
  }
  const auto& text = place.at("text").get_ref<const std::string&>();
  const size_t at = line.find(text, from);
  return at == std::string::npos ? std::nullopt
                                 : std::optional(Pattern::Match{at, at + text.size(), text});
}

}  // namespace

std::vector<Field> area_fields() {
  const Shape span =
      shape::text().checked([](const Json& value) { parse_span(plain_text(value)); });
  return {
      {"row", span, "Only this row, from 0, or a range such as `2-5`; -1 is the last"},
      {"rows", span, "The same as `row`"},
      {"column", span, "Only this column, or a range such as `100-119`"},
      {"columns", span, "The same as `column`"},
  };
}

tmux::Area area_of(const Json& place, const tmux::Screen& screen) {
  const auto [row, rows] = extent(place, "row", "rows", screen.height());
  const auto [column, columns] = extent(place, "column", "columns", screen.width());
  return screen.clip({row, column, rows, columns});
}

std::vector<tmux::Area> places_of(const Json& place, const tmux::Screen& screen) {
  const tmux::Area area = area_of(place, screen);
  if (!place.contains("text") && !place.contains("matches")) {
    return {area};
  }
  std::vector<tmux::Area> places;
  for (int row = area.row; row < area.row + area.rows; ++row) {
    std::string line;
    std::vector<int> columns;  // of each byte
    for (int column = area.column; column < area.column + area.columns; ++column) {
      line += screen.rows[row][column].text;
      columns.resize(line.size(), column);
    }
    const size_t length = line.size();
    if (place.contains("matches")) {
      line.erase(line.find_last_not_of(' ') + 1);
    }
    columns.resize(length + 1, area.column + area.columns);
    for (size_t from = 0; from < line.size();) {
      const auto match = find_in(place, line, from);
      if (match && match->end > match->start) {
        const int first = columns[match->start];
        places.push_back({row, first, 1, std::max(columns[match->end] - first, 1)});
      }
      from = match ? std::max(match->end, from + 1) : line.size();
    }
  }
  return places;
}

tmux::Screen without_secrets(tmux::Screen screen, const Secrets& secrets) {
  std::string text;                // of all rows, since a long value wraps
  std::vector<tmux::Cell*> cells;  // of each byte
  for (tmux::Row& row : screen.rows) {
    for (tmux::Cell& cell : row) {
      text += cell.text;
      cells.resize(text.size(), &cell);
    }
  }
  for (const auto [begin, end] : secrets.find(text)) {
    for (size_t at = begin; at < end; ++at) {
      cells[at]->text = cells[at]->wide ? "＊" : "*";
    }
  }
  return screen;
}

std::string quote_screen(const tmux::Screen& screen) {
  std::string quoted;
  int row = 0;
  for (const std::string& line : split(tmux::text_of(screen), '\n')) {
    quoted += line.empty() ? "" : fmt::format("\n  {:3} | {}", row, line);
    ++row;
  }
  return quoted.empty() ? " (blank)" : quoted;
}

}  // namespace framegate
