#pragma once

#include <string>
#include <vector>

#include "tmux/screen/screen.h"

namespace framegate::tmux {

struct ChangedArea {
  Area area;
  int cells = 0;
  // Such as "row 3, columns 4-8: 'Saved' went from fg=green to fg=red".
  std::string description;
};

struct Difference {
  int cells = 0;  // those that differ, or that only one screen has; a moved cursor counts too
  std::vector<ChangedArea> areas;  // top to bottom

  bool same() const { return cells == 0; }
};

Difference compare_screens(const Screen& expected, const Screen& actual);

// The rows whose text differs, each as a "-" and a "+" line with its number.
std::string text_difference(const Screen& expected, const Screen& actual);

}  // namespace framegate::tmux
