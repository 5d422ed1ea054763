#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What a terminal shows, as plain data. Rows and columns count from 0.

namespace framegate::tmux {

inline constexpr int max_screen_side = 1000;

struct Colour {
  enum class Kind : uint8_t { standard, palette, rgb };

  Kind kind = Kind::standard;  // the terminal's own foreground or background
  uint32_t value = 0;          // 0 to 255, or 0xRRGGBB

  bool operator==(const Colour&) const = default;
};

// 0xRRGGBB in xterm's palette; `standard` for the terminal's own colour.
uint32_t rgb_of(Colour colour, uint32_t standard);

enum class Underline : uint8_t { none, single, twice, curly, dotted, dashed };

struct Style {
  Colour foreground;
  Colour background;
  Colour underline_colour;
  Underline underline = Underline::none;
  bool bold = false;
  bool dim = false;
  bool italic = false;
  bool blink = false;
  bool reverse = false;
  bool hidden = false;
  bool strike = false;
  bool overline = false;
  bool masked = false;

  bool operator==(const Style&) const = default;
};

struct Cell {
  std::string text = " ";  // a character with its marks; empty in the right half of a wide one
  Style style;
  bool wide = false;  // the left half

  bool operator==(const Cell&) const = default;
};

using Row = std::vector<Cell>;

struct Position {
  int row = 0;
  int column = 0;

  bool operator==(const Position&) const = default;
};

struct Area {
  int row = 0;
  int column = 0;
  int rows = 0;
  int columns = 0;

  bool contains(Position position) const;
  bool operator==(const Area&) const = default;
};

struct Screen {
  Screen(int columns, int row_count) : rows(row_count, Row(columns)) {}

  int width() const { return static_cast<int>(rows.front().size()); }
  int height() const { return static_cast<int>(rows.size()); }
  Area whole() const { return {0, 0, height(), width()}; }
  // The part of `area` that is on the screen.
  Area clip(Area area) const;

  bool operator==(const Screen&) const = default;

  std::vector<Row> rows;
  std::optional<Position> cursor;  // none while it is hidden
};

// The text of each row of an area, with its trailing spaces.
std::vector<std::string> lines_of(const Screen& screen, Area area);

// The rows, each ended by a line break, without trailing spaces.
std::string text_of(const Screen& screen);

// Blanks each half of a wide character that has lost its other half, on either side of `column`.
void mend_wide_cells(Row& row, int column);

// Drops what nobody can see, such as the foreground of a space, so that two ways of drawing one
// picture are equal. Covers `masks`, and a cursor in them or just after.
Screen as_seen(Screen screen, const std::vector<Area>& masks = {});

}  // namespace framegate::tmux
