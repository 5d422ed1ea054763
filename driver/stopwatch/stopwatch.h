#pragma once

#include <cstdint>
#include <optional>

#include "async/child.h"
#include "stopwatch/launcher/report.h"

namespace framegate {

struct TimedRun {
  Exit exit;
  Instant started;
  Instant finished;
  Duration cpu{};  // with the children that it waited for
  // Resident bytes. Without Order::own_memory, the first is that of its largest process. Without
  // Order::tree_memory or a cap, so is the second.
  int64_t own_peak = 0;
  int64_t tree_peak = 0;
};

// Runs a command to its end. Nothing if the deadline came first; throws Broken if it cannot start.
std::optional<TimedRun> run_timed(Command command, const launcher::Order& order, Deadline deadline);

}  // namespace framegate
