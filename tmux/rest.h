#pragma once

#include "tmux/pane.h"

namespace framegate::tmux {

// How long a screen must stay as it is while a timer could still change it: a little over a
// second, so that a clock is seen to tick.
inline constexpr Duration usual_quiet = 1100ms;

struct RestRule {
  std::function<Screen(const Screen&)> view;  // what counts; changes to the rest do not
  Instant since;                              // the last input
  Duration quiet = usual_quiet;
};

struct Rest {
  Screen screen;  // the last view
  bool settled = false;
  Screen earlier;  // the view before its last change
};

// Waits until the view has not changed for the quiet time. That is cut short where the program is
// asleep with no timer due: at once if only its terminal can wake it, and soon if a socket can.
// It is drawn out while the program is at work.
Rest wait_for_rest(Pane& pane, const RestRule& rule, Deadline deadline);

// The activity of a program that sleeps, has read its input and has been heard to the end.
// Nothing while it is busy, or has a timer due by the horizon.
std::optional<Activity> sound_asleep(Pane& pane, Instant horizon, Deadline deadline);

}  // namespace framegate::tmux
