#include "tmux/activity.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/syscall.h>

#include <array>
#include <csignal>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>

#include "base/descriptor.h"
#include "base/text.h"
#include "tmux/screen/style_words.h"

namespace framegate::tmux {
namespace {

// Where a system call that sleeps takes its timeout.
struct Sleeper {
  enum class Timeout { none, milliseconds, structure, opaque };

  Timeout timeout = Timeout::none;
  size_t argument = 0;
};

const std::map<long, Sleeper>& sleepers() {
  using enum Sleeper::Timeout;
  static const std::map<long, Sleeper> calls = {
      {SYS_read, {}},
      {SYS_readv, {}},
      {SYS_recvfrom, {}},
      {SYS_recvmsg, {}},
      {SYS_accept, {}},
      {SYS_accept4, {}},
      {SYS_wait4, {}},
      {SYS_waitid, {}},
      {SYS_rt_sigsuspend, {}},
      {SYS_futex, {opaque, 3}},
      {SYS_ppoll, {structure, 2}},
      {SYS_pselect6, {structure, 4}},
      {SYS_nanosleep, {structure, 0}},
      {SYS_clock_nanosleep, {structure, 2}},
      {SYS_epoll_pwait, {milliseconds, 3}},
#ifdef SYS_poll  // newer architectures have only the calls above
      {SYS_pause, {}},
      {SYS_poll, {milliseconds, 2}},
      {SYS_select, {structure, 4}},
      {SYS_epoll_wait, {milliseconds, 3}},
#endif
  };
  return calls;
}

// Empty for a process that has gone.
std::string read_proc(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone); entry != fs::directory_iterator();
       entry.increment(gone)) {
    entries.push_back(entry->path());
  }
  return entries;
}

std::string status_field(const std::string& status, std::string_view name) {
  const size_t line = status.find(fmt::format("\n{}:", name));
  if (line == std::string::npos) {
    return "";
  }
  const size_t value = line + name.size() + 2;
  return std::string(trim(status.substr(value, status.find('\n', value) - value)));
}

// The seconds that begin a timespec or a timeval in the memory of a thread.
std::chrono::seconds seconds_at(const fs::path& thread, uint64_t address) {
  const Descriptor memory(::open((thread / "mem").c_str(), O_RDONLY | O_CLOEXEC));
  time_t seconds = 0;
  const bool known = ::pread(memory.get(), &seconds, sizeof seconds, off_t(address)) > 0;
  return std::chrono::seconds(known ? std::clamp<time_t>(seconds, 0, INT32_MAX) : 0);
}

// The earliest that a sleeping thread wakes by itself.
Instant wakes_at(const fs::path& thread, Instant began) {
  std::istringstream line(read_proc(thread / "syscall"));
  long number = -1;
  std::array<uint64_t, 6> arguments{};
  line >> number >> std::hex;
  for (uint64_t& argument : arguments) {
    line >> argument;
  }
  if (!line || !sleepers().contains(number)) {
    return began;
  }
  const Sleeper call = sleepers().at(number);
  const uint64_t timeout = arguments.at(call.argument);
  if (call.timeout == Sleeper::Timeout::milliseconds) {
    const auto milliseconds = static_cast<int32_t>(timeout);
    return milliseconds < 0 ? Instant::max() : began + milliseconds * 1ms;
  }
  if (call.timeout == Sleeper::Timeout::none || timeout == 0) {
    return Instant::max();
  }
  if (number == SYS_clock_nanosleep && arguments[1] == TIMER_ABSTIME) {
    return arguments[0] == CLOCK_MONOTONIC ? Instant(seconds_at(thread, timeout)) : began;
  }
  return call.timeout == Sleeper::Timeout::opaque ? began : began + seconds_at(thread, timeout);
}

void look_at_descriptors(const fs::path& process, Activity& activity) {
  for (const fs::path& entry : entries_of(process / "fd")) {
    std::error_code gone;
    const std::string target = fs::read_symlink(entry, gone);
    activity.timer_due |= target == "anon_inode:[timerfd]";
    activity.connected |= target.starts_with("socket:") || target == "anon_inode:inotify" ||
                          (target.starts_with('/') && fs::is_fifo(entry, gone));
  }
}

bool catches_alarms(const std::string& status) {
  const uint64_t caught = std::strtoull(status_field(status, "SigCgt").c_str(), nullptr, 16);
  return (caught >> (SIGALRM - 1U) & 1U) != 0;
}

}  // namespace

std::vector<int> processes_of_session(int session) {
  std::vector<int> processes;
  for (const fs::path& entry : entries_of("/proc")) {
    const std::optional<int> pid = parse_count(entry.filename().string());
    if (pid && ::getsid(*pid) == session) {
      processes.push_back(*pid);
    }
  }
  return processes;
}

Activity look_at_session(int session, Instant began, Instant horizon) {
  Activity activity;
  for (const int pid : processes_of_session(session)) {
    const fs::path process = fmt::format("/proc/{}", pid);
    look_at_descriptors(process, activity);
    for (const fs::path& thread : entries_of(process / "task")) {
      const std::string status = read_proc(thread / "status");
      const std::string state = status_field(status, "State");
      activity.switches += fmt::format("{}:{} ", thread.filename().string(),
                                       status_field(status, "voluntary_ctxt_switches"));
      if (state.starts_with('S')) {
        activity.timer_due |= catches_alarms(status) || wakes_at(thread, began) < horizon;
      } else if (!state.starts_with('Z')) {
        activity.running = true;
      }
    }
  }
  activity.timer_due &= horizon > began;
  return activity;
}

}  // namespace framegate::tmux
