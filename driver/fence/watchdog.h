#pragma once

#include <cstdint>
#include <string>

namespace framegate {

struct Limits {
  std::int64_t memory = 0;
  std::int64_t processes = 0;
  bool in_own_cgroup = false;  // an engine enforces the same limits, and says nothing when it does
};

// The limit that the processes below this one have passed, and what to do. Empty if none.
std::string passed_limit(const Limits& limits);

}  // namespace framegate
