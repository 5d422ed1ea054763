#pragma once

#include "tmux/grid.h"

namespace framegate::tmux {

// Applies a control sequence that moves, scrolls or erases, as tmux does. A number that was left
// out is zero. Other sequences do nothing.
void apply_drawing(Grid& grid, char command, int first, int second);

}  // namespace framegate::tmux
