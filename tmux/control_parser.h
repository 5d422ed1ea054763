#pragma once

#include <string>
#include <string_view>

namespace framegate::tmux {

// What tmux says to a client in control mode.
struct ControlEvent {
  enum class Kind { none, output, reply, failure, exit };

  Kind kind = Kind::none;
  std::string text;  // the pane's bytes, a command's answer, or why tmux left
};

class ControlParser {
 public:
  // Takes one line, without its line break.
  ControlEvent read(std::string_view line);

 private:
  std::string block_;  // the time, number and flags of the open %begin
  std::string answer_;
};

}  // namespace framegate::tmux
