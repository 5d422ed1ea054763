#include "tmux/grid.h"

#include <fmt/core.h>
#include <vterm.h>

#include <algorithm>
#include <utility>

#include "tmux/unicode.h"

namespace framegate::tmux {
namespace {

void fit(Screen& screen, int columns, int rows) {
  screen.rows.resize(rows);
  for (Row& row : screen.rows) {
    row.resize(columns);
    mend_wide_cells(row, columns);
  }
}

}  // namespace

struct Grid::Callbacks {
  static int put_glyph(VTermGlyphInfo* glyph, VTermPos at, void* user) {
    Grid& grid = *static_cast<Grid*>(user);
    const int end = at.col + glyph->width;
    if (!grid.screen.whole().contains({at.row, end - 1}) || at.col < 0) {
      return 1;
    }
    Row& row = grid.screen.rows[at.row];
    Cell& cell = row[at.col];
    if (!grid.putting_.empty()) {
      cell.text = grid.putting_;
    } else if (glyph->chars[0] < 0x80) {
      cell.text.assign(1, static_cast<char>(glyph->chars[0]));
    } else {
      cell.text = to_utf8(glyph->chars[0]);  // from the line-drawing set
    }
    cell.style = grid.pen;
    cell.wide = glyph->width == 2;
    if (cell.wide) {
      row[at.col + 1] = {"", grid.pen};
    }
    mend_wide_cells(row, at.col);
    mend_wide_cells(row, end);
    grid.at_edge_ = end == grid.screen.width();
    return 1;
  }

  // What a move leaves behind is erased next, so rotating does the work without copying a row.
  // Without left and right margins, a move is of whole rows, or within one row to its end.
  static int move(VTermRect to, VTermRect from, void* user) {
    Screen& screen = static_cast<Grid*>(user)->screen;
    const auto rotate = [](auto& items, int target, int source, int count) {
      const int first = std::min(target, source);
      const int end = std::max(target, source) + count;
      if (first >= 0 && count > 0 && end <= std::ssize(items)) {
        const int middle = target < source ? source : source + count;
        std::rotate(items.begin() + first, items.begin() + middle, items.begin() + end);
      }
    };
    if (to.start_row != from.start_row) {
      rotate(screen.rows, to.start_row, from.start_row, to.end_row - to.start_row);
    } else if (screen.whole().contains({to.start_row, 0})) {
      Row& row = screen.rows[to.start_row];
      rotate(row, to.start_col, from.start_col, to.end_col - to.start_col);
      for (int column = 0; column <= screen.width(); ++column) {
        mend_wide_cells(row, column);
      }
    }
    return 1;
  }

  static int erase(VTermRect rect, int /*selective*/, void* user) {
    static_cast<Grid*>(user)->erase({rect.start_row, rect.start_col, rect.end_row - rect.start_row,
                                     rect.end_col - rect.start_col});
    return 1;
  }
};

Grid::Grid(int columns, int rows)
    : screen(columns, rows), vterm_(vterm_new(rows, columns), vterm_free) {
  static const VTermStateCallbacks callbacks = {
      .putglyph = Callbacks::put_glyph, .moverect = Callbacks::move, .erase = Callbacks::erase};
  vterm_set_utf8(vterm(), 1);
  VTermState* state = vterm_obtain_state(vterm());
  vterm_state_set_callbacks(state, &callbacks, this);
  vterm_state_reset(state, 1);
}

void Grid::write(std::string_view bytes) {
  const bool was_at_edge = std::exchange(at_edge_, false);
  const Position before = cursor();
  vterm_input_write(vterm(), bytes.data(), bytes.size());
  at_edge_ = at_edge_ || (was_at_edge && cursor() == before);
}

void Grid::put(std::string_view text, int width) {
  // libvterm places a stand-in, whose width every version of it agrees on.
  putting_ = text;
  write(width == 2 ? "一" : "é");
  putting_ = {};
}

Cell* Grid::cell_before_cursor() {
  const Position at = cursor();
  int column = at_edge_ ? screen.width() - 1 : at.column - 1;
  if (!screen.whole().contains({at.row, column})) {
    return nullptr;
  }
  Row& row = screen.rows[at.row];
  column -= column > 0 && row[column].text.empty() ? 1 : 0;
  return &row[column];
}

Position Grid::cursor() const {
  VTermPos at{};
  vterm_state_get_cursorpos(vterm_obtain_state(vterm()), &at);
  return {std::clamp(at.row, 0, screen.height() - 1), std::clamp(at.col, 0, screen.width() - 1)};
}

void Grid::move_cursor(Position position) {
  write(fmt::format("\033[{};{}H", position.row + 1, position.column + 1));
}

void Grid::cancel_wrap() {
  if (at_edge_) {
    write(fmt::format("\r\033[{}G", screen.width()));
    at_edge_ = false;
  }
}

void Grid::erase(Area area) {
  area = screen.clip(area);
  const Style style{.background = pen.background};
  for (int index = area.row; index < area.row + area.rows; ++index) {
    Row& row = screen.rows[index];
    for (int column = area.column; column < area.column + area.columns; ++column) {
      Cell& cell = row[column];
      if (cell.text.size() != 1 || cell.text[0] != ' ') {
        cell.text.assign(1, ' ');
      }
      cell.style = style;
      cell.wide = false;
    }
    mend_wide_cells(row, area.column);
    mend_wide_cells(row, area.column + area.columns);
  }
}

void Grid::shift_cells(int count) {
  const Position at = cursor();
  const int width = screen.width();
  const int gap = std::min(std::abs(count), width - at.column);
  const VTermRect left{at.row, at.row + 1, at.column, width - gap};
  const VTermRect right{at.row, at.row + 1, at.column + gap, width};
  erase({at.row, count > 0 ? width - gap : at.column, 1, gap});
  Callbacks::move(count > 0 ? right : left, count > 0 ? left : right, this);
}

void Grid::set_region(std::pair<int, int> rows) {
  region_ = rows;
  cancel_wrap();
  write(fmt::format("\033[{};{}r\033[H", rows.first + 1, rows.second + 1));
}

void Grid::use_alternate_screen(bool alternate) {
  if (alternate && !main_screen_) {
    main_screen_ = std::exchange(screen, Screen(screen.width(), screen.height()));
  } else if (!alternate && main_screen_) {
    screen = std::move(*main_screen_);
    main_screen_.reset();
  }
}

void Grid::resize(int columns, int rows) {
  Position at = cursor();
  const int scrolled = std::max(0, at.row + 1 - rows);
  at.row -= scrolled;
  write("\033[r");  // a scroll region must not outlive its rows
  move_cursor({});
  screen.rows.erase(screen.rows.begin(), screen.rows.begin() + scrolled);
  fit(screen, columns, rows);
  if (main_screen_) {
    fit(*main_screen_, columns, rows);
  }
  vterm_set_size(vterm(), rows, columns);
  region_ = {0, rows - 1};
  move_cursor(at);
}

}  // namespace framegate::tmux
