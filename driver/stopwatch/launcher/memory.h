#pragma once

#include <cstdint>
#include <optional>
#include <set>

namespace framegate::launcher {

// The peak resident bytes of a live process, if it has waited for children. The kernel's own
// figure at its end is then the largest of theirs and its own.
std::optional<int64_t> peak_apart_from_children(int pid);

// All descendants of this process.
class Tree {
 public:
  int64_t resident_bytes();
  void kill() const;

 private:
  std::set<int> members_;
};

}  // namespace framegate::launcher
