#include "stopwatch/launcher/memory.h"

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace framegate::launcher {
namespace {

struct Process {
  int pid = 0;
  int parent = 0;
  bool only_forked = false;  // it has not yet run a program of its own
  bool reaped_children = false;
  int64_t resident = 0;
};

// The fields of /proc/PID/stat, by their numbers in proc(5).
Process read_process(int pid) {
  constexpr int64_t forked_without_exec = 0x40;
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(pid) + "/stat"), line, '\0');
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  std::vector<int64_t> field(25);
  rest >> line;  // the state
  for (size_t number = 4; number < field.size(); ++number) {
    rest >> field[number];
  }
  return {pid, static_cast<int>(field[4]), (field[9] & forked_without_exec) != 0, field[11] > 0,
          field[24] * ::sysconf(_SC_PAGESIZE)};
}

}  // namespace

std::optional<int64_t> peak_apart_from_children(int pid) {
  if (!read_process(pid).reaped_children) {
    return std::nullopt;
  }
  std::ifstream status("/proc/" + std::to_string(pid) + "/status");
  int64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:" && status >> kibibytes) {
      return kibibytes * 1024;
    }
  }
  return std::nullopt;
}

int64_t Tree::resident_bytes() {
  std::multimap<int, Process> by_parent;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    if (const auto pid =
            static_cast<int>(std::strtol(entry.path().filename().c_str(), nullptr, 10))) {
      const Process process = read_process(pid);
      by_parent.emplace(process.parent, process);
    }
  }
  int64_t total = 0;
  std::set<int> found;
  for (std::vector<int> open = {::getpid()}; !open.empty();) {
    const auto child = by_parent.extract(open.back());
    if (!child) {
      open.pop_back();
      continue;
    }
    // Between fork and exec, a child's memory is its parent's, which is counted already.
    const Process& process = child.mapped();
    total += process.only_forked && !members_.contains(process.pid) ? 0 : process.resident;
    found.insert(process.pid);
    open.push_back(process.pid);
  }
  members_ = std::move(found);
  return total;
}

void Tree::kill() const {
  for (const int pid : members_) {
    ::kill(pid, SIGKILL);
  }
}

}  // namespace framegate::launcher
