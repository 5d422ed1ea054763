#include "async/child.h"

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "async/stream.h"
#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

namespace process = boost::process::v2;

// Boost 1.81's own initialiser for descriptors crashes, so this one does all of the set-up.
class ChildSetup {
 public:
  explicit ChildSetup(const Command& command) : cwd_(command.cwd) {
    std::map<int, int> wanted = command.descriptors;
    const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
    for (const int standard : {0, 1, 2}) {
      wanted.emplace(standard, null.get());
    }
    // Copies above every target, so that placing one cannot overwrite another.
    const int above = wanted.rbegin()->first + 1;
    for (const auto& [target, ours] : wanted) {
      descriptors_.emplace(target, ::fcntl(ours, F_DUPFD_CLOEXEC, above));
    }
    for (const auto& [name, value] : command.env) {
      variables_.push_back(fmt::format("{}={}", name, value));
    }
    for (const std::string& variable : variables_) {
      pointers_.push_back(variable.c_str());
    }
    pointers_.push_back(nullptr);
  }

  template <typename Launcher, typename... Rest>
  process::error_code on_setup(Launcher& launcher, Rest&&... /*unused*/) {
    launcher.env = pointers_.data();
    if constexpr (requires { launcher.fd_whitelist; }) {
      for (const auto& [target, ours] : descriptors_) {
        launcher.fd_whitelist.push_back(target);
      }
    }
    return {};
  }

  // Runs between fork and exec: system calls only.
  template <typename... Rest>
  process::error_code on_exec_setup(Rest&&... /*unused*/) const {
    bool ok = ::setsid() >= 0;
    // Ignoring drops a signal that was sent to our group while the child was still in it.
    for (const int number : {SIGPIPE, SIGINT, SIGQUIT, SIGHUP, SIGTERM}) {
      std::signal(number, SIG_IGN);
      std::signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    ok = ok && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() == parent_ &&
         (cwd_.empty() || ::chdir(cwd_.c_str()) == 0);
    for (const auto& [target, ours] : descriptors_) {
      ok = ok && ::dup2(ours.get(), target) >= 0;
    }
    return {ok ? 0 : errno, boost::system::system_category()};
  }

 private:
  fs::path cwd_;
  pid_t parent_ = ::getpid();
  std::map<int, Descriptor> descriptors_;
  std::vector<std::string> variables_;
  std::vector<const char*> pointers_;
};

// Becomes readable when the process ends.
Descriptor watch_process(int pid) {
  return Descriptor(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
}

fs::path program_of(const Command& command) {
  const std::string& name = command.argv.at(0);
  if (name.find('/') != std::string::npos) {
    return name;
  }
  const auto search_path = command.env.find("PATH");
  const auto found = search_path == command.env.end() ? find_program(name)
                                                      : find_program(name, search_path->second);
  if (!found) {
    throw Broken("cannot start {}: it is not on PATH", name);
  }
  return *found;
}

}  // namespace

Environment current_environment() {
  Environment variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (const char* equals = std::strchr(*entry, '=')) {
      variables.emplace(std::string(*entry, equals - *entry), equals + 1);
    }
  }
  return variables;
}

std::optional<fs::path> find_program(const std::string& name,
                                     const std::optional<std::string>& search_path) {
  const char* ours = std::getenv("PATH");
  for (const std::string& folder : split(search_path.value_or(ours != nullptr ? ours : ""), ':')) {
    const fs::path candidate = fs::path(folder) / name;
    if (::access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) {
      return fs::absolute(candidate);
    }
  }
  return std::nullopt;
}

std::string Exit::describe() const {
  const char* name = ::sigabbrev_np(signal);
  return signal == 0 || name == nullptr ? fmt::format("exited with status {}", code)
                                        : fmt::format("was killed by SIG{}", name);
}

Child::Child(const Command& command) {
  if (!command.cwd.empty() && !fs::is_directory(command.cwd)) {
    throw Broken("cannot start {}: there is no folder {}", command.argv.at(0),
                 command.cwd.string());
  }
  // Not the shared loop: Boost would register all of its descriptors again in the forked child.
  boost::asio::io_context launch_context;
  const std::vector<std::string> arguments(command.argv.begin() + 1, command.argv.end());
  process::error_code failure;
  ChildSetup setup(command);
  auto launched = process::default_process_launcher()(
      launch_context.get_executor(), failure, program_of(command).string(), arguments, setup);
  if (failure) {
    throw Broken("cannot start {}: {}", command.argv[0], failure.message());
  }
  pid_ = launched.id();
  launched.detach();
  ended_ = std::make_unique<Stream>(watch_process(pid_));
}

Child::~Child() {
  signal(SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

std::optional<Exit> Child::wait(Deadline deadline) {
  if (!ended_->wait_readable(deadline)) {
    return std::nullopt;
  }
  // Left unreaped, so that its id cannot pass to a stranger while we may still signal it.
  siginfo_t info{};
  ::waitid(P_PID, pid_, &info, WEXITED | WNOWAIT);
  return info.si_code == CLD_EXITED ? Exit{.code = info.si_status}
                                    : Exit{.code = 128 + info.si_status, .signal = info.si_status};
}

bool Child::wait_for_group(Deadline deadline) {
  if (!wait(deadline)) {
    return false;
  }
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const int other = static_cast<int>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (other > 0 && other != pid_ && ::getpgid(other) == pid_) {
      if (Descriptor member = watch_process(other);
          member.get() >= 0 && !Stream(std::move(member)).wait_readable(deadline)) {
        return false;
      }
    }
  }
  return true;
}

void Child::signal(int number) const {
  ::kill(-pid_, number);
}

Exit Child::stop(Deadline deadline) {
  signal(SIGTERM);
  if (!wait(deadline)) {
    signal(SIGKILL);
  }
  return wait().value_or(Exit{});
}

}  // namespace framegate
