#include "fence/processes.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <ranges>
#include <string>
#include <thread>

#include "base/deadline.h"
#include "fence/paths.h"

// A process may end at any moment, so every read here takes a missing file as an empty one.

namespace framegate {
namespace {

std::vector<int> children_of(int pid) {
  std::vector<int> children;
  for (const fs::directory_entry& thread : entries_of(fmt::format("/proc/{}/task", pid))) {
    std::ifstream list(thread.path() / "children");
    for (int child = 0; list >> child;) {
      children.push_back(child);
    }
  }
  return children;
}

bool is_running(int pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), line, '\0');
  const size_t name_end = line.rfind(") ");
  return name_end != std::string::npos &&
         std::string_view("TtZX").find(line[name_end + 2]) == std::string_view::npos;
}

}  // namespace

std::vector<int> descendants(int ancestor) {
  std::vector<int> found = children_of(ancestor);
  for (size_t next = 0; next < found.size(); ++next) {
    const std::vector<int> children = children_of(found[next]);
    found.insert(found.end(), children.begin(), children.end());
  }
  return found;
}

// tmux and shells react when a child stops. So a parent has stopped before its children do, and
// wakes after them: it never sees that they did.
std::vector<int> freeze(int ancestor) {
  std::vector<int> frozen;
  for (std::vector<int> generation = children_of(ancestor); !generation.empty();) {
    for (const int pid : generation) {
      if (is_running(pid) && ::kill(pid, SIGSTOP) == 0) {
        frozen.push_back(pid);
      }
    }
    std::vector<int> next;
    // One that is stuck in a system call stops as it returns.
    const Deadline patience = Deadline::after(1s);
    for (const int pid : generation) {
      while (is_running(pid) && !patience.passed()) {
        std::this_thread::sleep_for(50us);
      }
      const std::vector<int> children = children_of(pid);
      next.insert(next.end(), children.begin(), children.end());
    }
    generation = std::move(next);
  }
  return frozen;
}

void thaw(const std::vector<int>& frozen) {
  for (const int pid : std::views::reverse(frozen)) {
    ::kill(pid, SIGCONT);
  }
}

std::int64_t resident_bytes(int pid) {
  std::int64_t size = 0;
  std::int64_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> size >> resident;
  return resident * ::getpagesize();
}

OwnMemory own_memory(int pid) {
  std::ifstream rollup(fmt::format("/proc/{}/smaps_rollup", pid));
  OwnMemory memory;
  for (std::string word; rollup >> word;) {
    if (std::int64_t kib = 0; word == "Pss_Anon:" && rollup >> kib) {
      memory.anonymous = kib * 1024;
    } else if (word == "Pss_Shmem:" && rollup >> kib) {
      memory.shared = kib * 1024;
    }
  }
  return memory;
}

}  // namespace framegate
