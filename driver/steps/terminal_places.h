#pragma once

#include <vector>

#include "base/secrets.h"
#include "suite/shape.h"
#include "tmux/screen/screen.h"

// How a suite names a part of a terminal's screen.

namespace framegate {

// `row` and `columns`, and the other spelling of each.
std::vector<Field> area_fields();

// What those fields name: all of a side that they leave out. Clipped to the screen.
tmux::Area area_of(const Json& place, const tmux::Screen& screen);

// Each place in that area that shows `text` or that `matches` matches, row by row. With neither,
// the area itself.
std::vector<tmux::Area> places_of(const Json& place, const tmux::Screen& screen);

// With an asterisk in each cell that shows part of one.
tmux::Screen without_secrets(tmux::Screen screen, const Secrets& secrets);

// The screen's rows that are not blank, with their numbers, for the end of a message.
std::string quote_screen(const tmux::Screen& screen);

}  // namespace framegate
