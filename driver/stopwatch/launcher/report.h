#pragma once

#include <cstdint>

// The launcher reads one Order from this descriptor, and writes one Report to it.

namespace framegate::launcher {

inline constexpr int channel = 3;

struct Order {
  bool own_memory = false;   // tell the process's peak from its children's
  bool tree_memory = false;  // sample the sum over all of its processes
  int64_t memory_cap = 0;    // kill them when that sum is over this; 0 for never
};

struct Report {
  int start_error = 0;  // errno
  int wait_status = 0;
  int64_t started_ns = 0;  // of the steady clock
  int64_t finished_ns = 0;
  int64_t cpu_us = 0;
  int64_t own_peak = 0;  // in bytes
  int64_t tree_peak = 0;
};

}  // namespace framegate::launcher
