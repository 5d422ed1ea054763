// Runs one command and times it. The kernel counts the memory of whoever forked a process as part
// of that process's peak, so the worker cannot do this itself; and here nothing else runs between
// the command's end and the clock. It uses none of the driver's libraries, to stay small.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>

#include "stopwatch/launcher/memory.h"
#include "stopwatch/launcher/report.h"

namespace framegate::launcher {
namespace {

int64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

sigset_t child_signal() {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCHLD);
  return set;
}

// `argv` is the file to run and then its whole argument list. `report` is shared with the child,
// which starts the clock as its last act.
[[noreturn]] void become(char** argv, Report& report) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  report.started_ns = now_ns();
  ::execvp(argv[0], argv + 1);
  report.start_error = errno;
  ::_exit(1);
}

// After a fork, the command would spend 0.2 ms on dropping its copy of our memory.
int start(char** argv, Report& report) {
  // NOLINTNEXTLINE(bugprone-unsafe-functions): posix_spawn can set no signal for our death.
  const int pid = ::vfork();
  if (pid == 0) {
    become(argv, report);
  }
  return pid;
}

// It will stop as it exits, while its memory can still be read.
int start_traced(char** argv, Report& report) {
  std::array<int, 2> gate{};
  if (::pipe2(gate.data(), O_CLOEXEC) != 0) {
    return -1;
  }
  const int pid = ::fork();
  ::close(gate[pid == 0 ? 1 : 0]);
  if (pid == 0) {
    char nothing = 0;
    if (::read(gate[0], &nothing, 1) == 0) {
      become(argv, report);
    }
    ::_exit(1);
  }
  if (pid > 0) {
    ::ptrace(PTRACE_SEIZE, pid, nullptr, PTRACE_O_TRACEEXIT);
  }
  ::close(gate[1]);
  return pid;
}

class Follower {
 public:
  Follower(int pid, const Order& order, Report& report)
      : pid_(pid), order_(order), report_(report) {}

  void follow() {
    const sigset_t child = child_signal();
    ::sigprocmask(SIG_BLOCK, &child, nullptr);
    const bool sampling = order_.tree_memory || order_.memory_cap > 0;
    rusage usage{};
    while (true) {
      const int changed = ::wait4(pid_, &report_.wait_status, sampling ? WNOHANG : 0, &usage);
      const int64_t now = now_ns();
      if (changed == 0) {
        sample_and_pause();
      } else if (changed > 0 && WIFSTOPPED(report_.wait_status)) {
        resume();
      } else if (changed > 0 || errno != EINTR) {
        report_.finished_ns = now - held_ns_;
        break;
      }
    }
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      report_.cpu_us += time.tv_sec * 1'000'000 + time.tv_usec;
    }
    const int64_t largest = usage.ru_maxrss * 1024;
    report_.own_peak = own_peak_.value_or(largest);
    report_.tree_peak = std::max(report_.tree_peak, largest);
  }

 private:
  void resume() {
    const int event = report_.wait_status >> 16;
    if (event == PTRACE_EVENT_EXIT) {
      const int64_t stopped = now_ns();
      own_peak_ = peak_apart_from_children(pid_);
      held_ns_ = now_ns() - stopped;
    }
    ::ptrace(PTRACE_CONT, pid_, nullptr, event == 0 ? WSTOPSIG(report_.wait_status) : 0);
  }

  // The pause is long against the look, so that looking takes little from the command.
  void sample_and_pause() {
    const int64_t pause_ns = std::clamp<int64_t>(10 * look_ns_, 2'000'000, 100'000'000);
    const timespec pause{.tv_nsec = pause_ns};
    const sigset_t child = child_signal();
    if (::sigtimedwait(&child, nullptr, &pause) > 0) {
      return;
    }
    const int64_t began = now_ns();
    report_.tree_peak = std::max(report_.tree_peak, tree_.resident_bytes());
    if (order_.memory_cap > 0 && report_.tree_peak > order_.memory_cap) {
      tree_.kill();
    }
    look_ns_ = now_ns() - began;
  }

  int pid_;
  const Order& order_;
  Report& report_;
  Tree tree_;
  std::optional<int64_t> own_peak_;
  int64_t held_ns_ = 0;
  int64_t look_ns_ = 0;
};

}  // namespace
}  // namespace framegate::launcher

int main(int argc, char** argv) {
  using namespace framegate::launcher;
  Order order;
  void* shared =
      ::mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (argc < 3 || shared == MAP_FAILED || ::read(channel, &order, sizeof order) != sizeof order) {
    return 1;
  }
  Report& report = *new (shared) Report;
  ::close_range(channel, ~0U, CLOSE_RANGE_CLOEXEC);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);  // orphans stay in the tree
  const int pid = (order.own_memory ? start_traced : start)(argv + 1, report);
  if (pid < 0) {
    report.start_error = errno;
  } else {
    Follower(pid, order, report).follow();
  }
  return ::write(channel, &report, sizeof report) == sizeof report ? 0 : 1;
}
