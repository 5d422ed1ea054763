#include "tmux/screen/screen.h"

#include <algorithm>
#include <array>

namespace framegate::tmux {
namespace {

Style visible_style(const Cell& cell) {
  Style style = cell.style;
  if (style.underline == Underline::none) {
    style.underline_colour = {};
  }
  const bool inked =
      style.reverse || style.strike || style.overline || style.underline != Underline::none;
  return cell.text != " " || inked ? style : Style{.background = style.background};
}

void cover(Screen& screen, Area mask) {
  for (int row = mask.row; row < mask.row + mask.rows; ++row) {
    Row& cells = screen.rows[row];
    std::fill_n(cells.begin() + mask.column, mask.columns, Cell{"░", {.masked = true}});
    mend_wide_cells(cells, mask.column);
    mend_wide_cells(cells, mask.column + mask.columns);
  }
  ++mask.columns;
  if (screen.cursor && mask.contains(*screen.cursor)) {
    screen.cursor.reset();
  }
}

}  // namespace

uint32_t rgb_of(Colour colour, uint32_t standard) {
  if (colour.kind != Colour::Kind::palette) {
    return colour.kind == Colour::Kind::rgb ? colour.value : standard;
  }
  static constexpr std::array<uint32_t, 16> named = {
      0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
      0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
  constexpr uint32_t first_grey = 232;
  if (colour.value < named.size()) {
    return named.at(colour.value);
  }
  if (colour.value >= first_grey) {
    return (8 + 10 * (colour.value - first_grey)) * 0x010101;
  }
  const uint32_t cube = colour.value - named.size();
  const auto level = [](uint32_t step) { return step == 0 ? 0 : 55 + 40 * step; };
  return level(cube / 36) << 16U | level(cube / 6 % 6) << 8U | level(cube % 6);
}

bool Area::contains(Position position) const {
  return position.row >= row && position.row < row + rows && position.column >= column &&
         position.column < column + columns;
}

Area Screen::clip(Area area) const {
  const int top = std::clamp(area.row, 0, height());
  const int left = std::clamp(area.column, 0, width());
  return {top, left, std::clamp(area.row + area.rows, top, height()) - top,
          std::clamp(area.column + area.columns, left, width()) - left};
}

std::vector<std::string> lines_of(const Screen& screen, Area area) {
  area = screen.clip(area);
  std::vector<std::string> lines;
  for (int row = area.row; row < area.row + area.rows; ++row) {
    std::string& line = lines.emplace_back();
    line.reserve(area.columns);
    for (int column = area.column; column < area.column + area.columns; ++column) {
      line += screen.rows[row][column].text;
    }
  }
  return lines;
}

std::string text_of(const Screen& screen) {
  std::string text;
  for (const std::string& line : lines_of(screen, screen.whole())) {
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

void mend_wide_cells(Row& row, int column) {
  const bool left_half = column > 0 && row[column - 1].wide;
  const bool right_half = column < std::ssize(row) && row[column].text.empty();
  if (left_half != right_half) {
    Cell& orphan = row[left_half ? column - 1 : column];
    orphan = {.style = {.background = orphan.style.background}};
  }
}

Screen as_seen(Screen screen, const std::vector<Area>& masks) {
  for (Row& row : screen.rows) {
    for (Cell& cell : row) {
      cell.style = visible_style(cell);
    }
  }
  for (const Area& mask : masks) {
    cover(screen, screen.clip(mask));
  }
  return screen;
}

}  // namespace framegate::tmux
