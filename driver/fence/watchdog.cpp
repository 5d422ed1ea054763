#include "fence/watchdog.h"

#include <fmt/core.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "fence/processes.h"

namespace framegate {
namespace {

// Files in the fence's own memory-backed folders, seen through a process inside.
std::int64_t bytes_in_memory_files(int pid) {
  std::int64_t bytes = 0;
  for (const char* folder : {"/", "/tmp", "/dev/shm"}) {
    const std::string inside = fmt::format("/proc/{}/root{}", pid, folder);
    struct stat ours{};
    struct stat theirs{};
    struct statfs usage{};
    if (::stat(folder, &ours) == 0 && ::stat(inside.c_str(), &theirs) == 0 &&
        ours.st_dev != theirs.st_dev && ::statfs(inside.c_str(), &usage) == 0 &&
        usage.f_type == TMPFS_MAGIC) {
      bytes += static_cast<std::int64_t>(usage.f_blocks - usage.f_bfree) * usage.f_bsize;
    }
  }
  return bytes;
}

bool uses_more_than(const std::vector<int>& pids, std::int64_t limit) {
  // The first is bubblewrap, which stays outside.
  const std::int64_t files = pids.size() > 1 ? bytes_in_memory_files(pids[1]) : 0;
  std::int64_t at_most = files;
  for (const int pid : pids) {
    at_most += resident_bytes(pid);
  }
  if (at_most <= limit) {
    return false;
  }
  OwnMemory total;
  for (const int pid : pids) {
    const OwnMemory memory = own_memory(pid);
    total.anonymous += memory.anonymous;
    total.shared += memory.shared;
  }
  // Mapped files in /dev/shm are in both figures.
  return total.anonymous + std::max(total.shared, files) > limit;
}

// `files` are those of cgroup v2 and v1.
bool cgroup_counted(std::string_view event, std::initializer_list<const char*> files) {
  return std::ranges::any_of(files, [&](const char* file) {
    std::ifstream counters(fmt::format("/sys/fs/cgroup/{}", file));
    std::string name;
    for (std::int64_t count = 0; counters >> name >> count;) {
      if (name == event) {
        return count > 0;
      }
    }
    return false;
  });
}

std::string size_text(std::int64_t bytes) {
  constexpr double mib = 1 << 20;
  const double size = static_cast<double>(bytes) / mib;
  return size >= 1024 ? fmt::format("{:.4g} GiB", size / 1024) : fmt::format("{:.4g} MiB", size);
}

}  // namespace

std::string passed_limit(const Limits& limits) {
  const std::vector<int> pids = descendants(::getpid());
  if (std::ssize(pids) > limits.processes ||
      (limits.in_own_cgroup && cgroup_counted("max", {"pids.events", "pids/pids.events"}))) {
    return fmt::format(
        "the run went over its limit of {} processes. If the app needs more, raise "
        "`fence.processes` in the suite",
        limits.processes);
  }
  if (uses_more_than(pids, limits.memory) ||
      (limits.in_own_cgroup &&
       cgroup_counted("oom_kill", {"memory.events", "memory/memory.oom_control"}))) {
    return fmt::format(
        "the run went over its memory limit of {}. If the app needs more, raise `fence.memory` in "
        "the suite",
        size_text(limits.memory));
  }
  return "";
}

}  // namespace framegate
