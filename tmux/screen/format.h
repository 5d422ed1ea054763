#pragma once

#include <string>
#include <string_view>

#include "tmux/screen/screen.h"

// The .screen file: a header, the rows as they look, and then the runs of styled cells.
//
//   framegate screen 20x2
//   cursor 1 0
//   |Sessions (4)
//   |
//   0 0-7 bold fg=red
//
// A run also says which cells are `wide`, and how many code `points` each holds where that is not
// one, so reading needs no Unicode tables and gives the same cells on every machine.

namespace framegate::tmux {

std::string write_screen(const Screen& screen);

// Takes CRLF and a byte-order mark too. Throws BadInput, which names `source` and the line.
Screen parse_screen(std::string_view text, std::string_view source);

}  // namespace framegate::tmux
