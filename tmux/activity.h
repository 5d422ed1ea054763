#pragma once

#include <string>
#include <vector>

#include "base/deadline.h"
#include "base/files.h"

namespace framegate::tmux {

// What the processes of a terminal are doing, as far as /proc tells. Each doubt counts as busy.
struct Activity {
  bool running = false;    // a thread is not asleep
  bool timer_due = false;  // one may wake by itself before the horizon
  bool connected = false;  // one has a socket or the like, so another program may wake it
  std::string switches;    // equal in two looks only if no thread ran between them

  bool asleep() const { return !running && !timer_due; }
  bool operator==(const Activity&) const = default;
};

std::vector<int> processes_of_session(int session);

// `began` is a time before any of the processes started. With a horizon before it, no timer is due.
Activity look_at_session(int session, Instant began, Instant horizon);

}  // namespace framegate::tmux
