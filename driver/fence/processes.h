#pragma once

#include <cstdint>
#include <vector>

namespace framegate {

// Every process below `ancestor`, parents before their children.
std::vector<int> descendants(int ancestor);

// Stops all that runs below `ancestor`, and returns those processes for `thaw`.
std::vector<int> freeze(int ancestor);
void thaw(const std::vector<int>& frozen);

// An upper bound that is quick to read: a shared page counts once for each process that maps it.
std::int64_t resident_bytes(int pid);

// Its fair share of the pages that no file on disk backs. The kernel walks the page tables for it.
struct OwnMemory {
  std::int64_t anonymous = 0;
  std::int64_t shared = 0;
};
OwnMemory own_memory(int pid);

}  // namespace framegate
