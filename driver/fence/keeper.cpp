#include "fence/keeper.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "async/child.h"
#include "base/descriptor.h"
#include "base/error.h"
#include "base/json.h"
#include "fence/paths.h"
#include "fence/processes.h"

namespace framegate {

FRAMEGATE_JSON(Limits, memory, processes, in_own_cgroup)
FRAMEGATE_JSON(KeeperOrders, command, limits, cleanup, env)

namespace {

constexpr auto watch_interval = 250ms;

// Reaps adopted processes. True once `command` has ended; its Child reaps that one.
bool reap_others(int command) {
  for (;;) {
    siginfo_t ended{};
    if (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0) {
      return false;
    }
    if (ended.si_pid == command) {
      return true;
    }
    ::waitpid(ended.si_pid, nullptr, 0);
  }
}

void enforce(const Limits& limits) {
  if (const std::string limit = limits.memory > 0 ? passed_limit(limits) : ""; !limit.empty()) {
    throw Broken("{}", limit);
  }
}

int watch(const KeeperOrders& orders, const sigset_t& signals) {
  Child child({.argv = orders.command, .env = orders.env, .descriptors = {{0, 0}, {1, 1}, {2, 2}}});
  Deadline next_look = Deadline::after(watch_interval);
  while (!reap_others(child.pid())) {
    const timespec wait{.tv_nsec = std::chrono::nanoseconds(next_look.left()).count()};
    if (const int signal = ::sigtimedwait(&signals, nullptr, &wait);
        signal > 0 && signal != SIGCHLD) {
      return 128 + signal;
    }
    if (next_look.passed()) {
      enforce(orders.limits);
      next_look = Deadline::after(watch_interval);
    }
  }
  const Exit exit = child.wait().value_or(Exit{});
  if (!exit.ok()) {
    enforce(orders.limits);
  }
  return exit.code;
}

// One that forks as it is killed leaves its child to us, so go on until no child is left.
void kill_descendants() {
  do {
    for (const int pid : descendants(::getpid())) {
      ::kill(pid, SIGKILL);
    }
    while (::waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  } while (!descendants(::getpid()).empty() && ::usleep(200) == 0);
}

// Apps leave folders without write permission, as Go's module cache does.
void remove_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (const fs::directory_entry& entry : entries_of(folder)) {
    if (!entry.is_symlink(ignored) && entry.is_directory(ignored)) {
      remove_folder(entry.path());
    }
  }
  fs::remove_all(folder, ignored);
}

KeeperOrders parse_orders(const std::vector<std::string>& arguments) {
  return {.command = {arguments.begin() + 1, arguments.end()},
          .limits = parse_json(arguments[0], "the keeper's limits").get<Limits>()};
}

void answer(const std::string& text) {
  ::dprintf(Descriptor(keeper_scratch_descriptor).get(), "%s%c", text.c_str(), '\0');
}

KeeperOrders trade_for_orders(const fs::path& scratch) {
  answer(fs::absolute(scratch));
  return Json::from_cbor(read_file(fmt::format("/proc/self/fd/{}", keeper_orders_descriptor)));
}

}  // namespace

std::vector<std::string> keeper_arguments(const KeeperOrders& orders) {
  std::vector<std::string> arguments = orders.command;
  arguments.insert(arguments.begin(), to_text(orders.limits));
  return arguments;
}

// Not as JSON, since a path or a variable need not be UTF-8.
std::string encode_orders(const KeeperOrders& orders) {
  std::string bytes;
  Json::to_cbor(orders, bytes);
  return bytes;
}

int keep(const std::vector<std::string>& arguments) {
  if (arguments.empty() ? ::fcntl(keeper_scratch_descriptor, F_GETFD) < 0 : arguments.size() < 2) {
    throw BadInput("this program is a part of framegate; run that");
  }
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) {
    sigaddset(&signals, number);
  }
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);

  int status = static_cast<int>(Status::broken);
  std::string failure;
  std::optional<TemporaryFolder> scratch;
  KeeperOrders orders;
  try {
    orders =
        arguments.empty() ? trade_for_orders(scratch.emplace().path()) : parse_orders(arguments);
    status = watch(orders, signals);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  if (arguments.empty() && !scratch) {
    answer(failure);
  }
  kill_descendants();
  if (!failure.empty()) {
    std::cerr << keeper_mark << failure << '\n';
  }
  if (!orders.cleanup.empty()) {
    Child({.argv = orders.cleanup}).wait(Deadline::after(60s));
  }
  if (scratch) {
    remove_folder(scratch->path());
  }
  return status;
}

}  // namespace framegate
