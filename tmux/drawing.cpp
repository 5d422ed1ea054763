#include "tmux/drawing.h"

#include <fmt/core.h>

#include <algorithm>

#include "tmux/sequences.h"

namespace framegate::tmux {
namespace {

// Once the last column is written, tmux's cursor is past it, where libvterm's is still on it.
// False for a command to which that makes no difference.
bool apply_past_the_edge(Grid& grid, char command, int first) {
  const Position at = grid.cursor();
  if (command == 'J' && first == 0) {
    grid.erase({at.row + 1, 0, grid.screen.height(), grid.screen.width()});
  } else if (command == 'D') {
    grid.cancel_wrap();
    grid.write(first > 1 ? fmt::format("\033[{}D", first - 1) : "");
  } else if (!is_one_of(command, "@PX") && (command != 'K' || first != 0)) {
    return false;
  }
  return true;
}

// The edges of the scroll region stop a cursor that reaches them.
void move_vertically(Grid& grid, bool up, int count) {
  const int row = grid.cursor().row;
  const auto [top, bottom] = grid.region();
  if (up ? row >= top : row <= bottom) {
    count = std::min(count, up ? row - top : bottom - row);
  }
  if (count > 0) {
    grid.write(fmt::format("\033[{}{}", count, up ? 'A' : 'B'));
  }
}

}  // namespace

void apply_drawing(Grid& grid, char command, int first, int second) {
  const int count = std::max(first, 1);
  if (grid.wrap_pending() && apply_past_the_edge(grid, command, first)) {
    return;
  }
  if (command == 'r') {
    const int bottom = second == 0 ? grid.screen.height() : std::min(second, grid.screen.height());
    if (count < bottom) {
      grid.set_region({count - 1, bottom - 1});
    }
  } else if (is_one_of(command, "@P")) {
    grid.shift_cells(command == '@' ? count : -count);
  } else if (is_one_of(command, "ABEF")) {
    grid.cancel_wrap();
    move_vertically(grid, is_one_of(command, "AF"), count);
    grid.write(is_one_of(command, "EF") ? "\r" : "");
  } else if (is_one_of(command, "JKg") || (is_one_of(command, "hl") && first == 4)) {
    grid.write(fmt::format("\033[{}{}", first, command));
  } else if (is_one_of(command, "CGH`f")) {
    grid.cancel_wrap();
    grid.write(fmt::format("\033[{};{}{}", count, std::max(second, 1), command));
  } else if (is_one_of(command, "DLMSTXZd")) {
    grid.write(fmt::format("\033[{}{}", count, command));
  }
}

}  // namespace framegate::tmux
