#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tmux/screen/screen.h"

struct VTerm;

namespace framegate::tmux {

// The cells of a terminal. libvterm moves the cursor, wraps, scrolls and erases. Its own cells lack
// dim text and underline colours and its table of widths is old, so the cells are kept here.
class Grid {
 public:
  Grid(int columns, int rows);
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;

  // Printable ASCII, or whole sequences that libvterm knows.
  void write(std::string_view bytes);
  // One character of width 1 or 2.
  void put(std::string_view text, int width);
  // The cell that ends at the cursor; null at the start of a row.
  Cell* cell_before_cursor();

  Position cursor() const;
  void move_cursor(Position position);
  // The last column was just written, and the next character starts a new row.
  bool wrap_pending() const { return wraps && at_edge_; }
  void cancel_wrap();

  void erase(Area area);
  // Moves the cells from the cursor on to the right, or to the left if `count` is negative.
  // libvterm would not, outside the scroll region.
  void shift_cells(int count);

  // The first and last rows that scroll. Setting them sends the cursor home.
  std::pair<int, int> region() const { return region_; }
  void set_region(std::pair<int, int> rows);

  void use_alternate_screen(bool alternate);
  // Cuts or pads the rows, and scrolls as far as it must to keep the cursor's row.
  void resize(int columns, int rows);

  VTerm* vterm() const { return vterm_.get(); }

  bool wraps = true;
  Style pen;
  Screen screen;

 private:
  struct Callbacks;

  std::shared_ptr<VTerm> vterm_;
  std::optional<Screen> main_screen_;  // while the alternate one shows
  std::string_view putting_;
  std::pair<int, int> region_{0, screen.height() - 1};
  bool at_edge_ = false;  // the last column was just written
};

}  // namespace framegate::tmux
