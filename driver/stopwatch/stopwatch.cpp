#include "stopwatch/stopwatch.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cstring>

#include "base/descriptor.h"
#include "base/error.h"

namespace framegate {

std::string_view stopwatch_launcher();

namespace {

constexpr int launcher_descriptor = launcher::channel + 1;

int launcher_file() {
  static const Descriptor file = [] {
    Descriptor made(::memfd_create("framegate-stopwatch", MFD_CLOEXEC));
    const std::string_view bytes = stopwatch_launcher();
    if (::write(made.get(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
      throw Broken("cannot make the launcher of measured commands: {}", std::strerror(errno));
    }
    return made;
  }();
  return file.get();
}

Exit exit_of(int status) {
  return WIFSIGNALED(status) ? Exit{.code = 128 + WTERMSIG(status), .signal = WTERMSIG(status)}
                             : Exit{.code = WEXITSTATUS(status)};
}

}  // namespace

std::optional<TimedRun> run_timed(Command command, const launcher::Order& order,
                                  Deadline deadline) {
  const std::string program = command.argv.at(0);
  std::array<int, 2> ends = {-1, -1};
  ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  const Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  if (::send(ours.get(), &order, sizeof order, 0) < 0) {
    throw Broken("cannot start {}: {}", program, std::strerror(errno));
  }
  if (!command.cwd.empty() && !fs::is_directory(command.cwd)) {
    throw Broken("cannot start {}: there is no folder {}", program, command.cwd.string());
  }
  // Searching PATH is no part of the command's time.
  if (program.find('/') == std::string::npos && command.env.contains("PATH")) {
    command.argv[0] = find_program(program, command.env.at("PATH")).value_or(program);
  }
  command.argv.insert(command.argv.begin(),
                      {fmt::format("/proc/self/fd/{}", launcher_descriptor), command.argv[0]});
  command.argv[2] = program;
  command.descriptors[launcher::channel] = theirs.get();
  command.descriptors[launcher_descriptor] = launcher_file();

  Child child(command);
  const std::optional<Exit> ended = child.wait(deadline);
  if (!ended) {
    return std::nullopt;
  }
  launcher::Report report;
  if (::recv(ours.get(), &report, sizeof report, MSG_DONTWAIT) != sizeof report) {
    throw Broken("the launcher that timed {} {}", program, ended->describe());
  }
  if (report.start_error != 0) {
    throw Broken("cannot start {}: {}", program, std::strerror(report.start_error));
  }
  return TimedRun{exit_of(report.wait_status),
                  Instant(std::chrono::nanoseconds(report.started_ns)),
                  Instant(std::chrono::nanoseconds(report.finished_ns)),
                  std::chrono::microseconds(report.cpu_us),
                  report.own_peak,
                  report.tree_peak};
}

}  // namespace framegate
