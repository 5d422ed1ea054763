#include "tmux/pane.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <csignal>
#include <cstring>

#include "base/error.h"
#include "base/text.h"
#include "tmux/screen/style_words.h"

namespace framegate {
std::string_view tmux_pane_script();
}

namespace framegate::tmux {
namespace {

// tmux sets these in a pane, some by its version. TMUX would also lead a program that runs tmux
// to our server.
constexpr std::array set_by_tmux = {
    "TERM", "COLORTERM", "SHELL", "TMUX", "TMUX_PANE", "TERM_PROGRAM", "TERM_PROGRAM_VERSION"};

std::string program_script(const Command& program) {
  std::string script;
  for (const char* name : set_by_tmux) {
    script += program.env.contains(name)
                  ? fmt::format("export {}={}\n", name, shell_quote(program.env.at(name)))
                  : fmt::format("unset {}\n", name);
  }
  if (program.env.contains("PATH")) {
    script += fmt::format("export PATH={}\n", shell_quote(program.env.at("PATH")));
  }
  script += fmt::format("cd {} && exec", shell_quote(fs::absolute(program.cwd / ".").string()));
  for (const std::string& word : program.argv) {
    script += " " + shell_quote(word);
  }
  return script + "\n";
}

Descriptor open_or_throw(const fs::path& path, int flags) {
  Descriptor opened(::open(path.c_str(), flags | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  if (opened.get() < 0) {
    throw Broken("cannot open {}: {}", path.string(), std::strerror(errno));
  }
  return opened;
}

}  // namespace

Pane::Pane(const Command& program, int columns, int rows, Deadline deadline)
    : emulator_(columns, rows) {
  if (!program.cwd.empty() && !fs::is_directory(program.cwd)) {
    throw Broken("cannot start {}: there is no folder {}", program.argv.at(0),
                 program.cwd.string());
  }
  const fs::path& folder = folder_.path();
  write_file(folder / "pane.sh", tmux_pane_script());
  write_file(folder / "program", program_script(program));
  ::mkfifo((folder / "go").c_str(), S_IRUSR | S_IWUSR);
  go_ = open_or_throw(folder / "go", O_RDWR);
  emulator_.on_mark = [this](std::string_view text) { on_mark(text); };

  client_ = std::make_unique<ControlClient>(
      ControlClient::Session{
          folder, program.env, columns, rows, {"/bin/sh", folder / "pane.sh", folder}},
      ControlClient::Listener{std::bind_front(&Pane::on_output, this),
                              [this] { changed_.notify(); }},
      deadline);
  const auto about =
      split(trim(client_->run("display -p '#{pane_pid} #{pane_tty}'", deadline)), ' ');
  pid_ = parse_count(about.front()).value_or(0);
  if (pid_ == 0 || !wait_until([&] { return ready_; }, deadline)) {
    throw Broken("tmux did not open a pane in time");
  }
  tty_ = open_or_throw(about.back(), O_RDWR);
  resize(columns, rows, deadline);
  last_output_ = started_ = Clock::now();
  if (::write(go_.get(), "\n", 1) != 1) {
    throw Broken("cannot start {}: {}", program.argv.at(0), std::strerror(errno));
  }
}

// A hang-up first, as when a window closes, so that the program can remove its lock files.
Pane::~Pane() {
  const CancelShield shield;
  for (const int pid : processes_of_session(pid_)) {
    ::kill(pid, SIGHUP);
  }
  const Deadline patience = Deadline::after(1s);
  while (activity(Instant::min()).running && !patience.passed()) {
    sleep_until(Deadline::after(500us));
  }
  for (const int pid : processes_of_session(pid_)) {
    ::kill(pid, SIGKILL);
  }
}

bool Pane::deserted() const {
  return exit_status_ && processes_of_session(pid_).size() <= 1;
}

bool Pane::wait_until(const std::function<bool()>& ready, Deadline deadline) {
  return changed_.wait_until(
      [&] {
        client_->check();
        return ready();
      },
      deadline);
}

void Pane::on_output(std::string_view bytes, Instant arrived) {
  emulator_.feed(bytes);
  if (bytes != Emulator::mark("echo")) {
    last_output_ = arrived;
    listeners_.tell(arrived);
  }
  changed_.notify();
}

void Pane::on_mark(std::string_view text) {
  constexpr std::string_view exit = "exit ";
  ready_ = true;
  echoes_heard_ += text == "echo" ? 1 : 0;
  if (text.starts_with(exit)) {
    exit_status_ = parse_count(text.substr(exit.size()));
  }
}

// In hexadecimal, nothing can be taken for a key's name, an option or tmux's own syntax.
void Pane::write(std::string_view bytes, Deadline deadline) {
  constexpr size_t bytes_in_a_command = 512;
  for (size_t at = 0; at < bytes.size(); at += bytes_in_a_command) {
    std::string command = "send-keys -H";
    for (const char byte : bytes.substr(at, bytes_in_a_command)) {
      command += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
    }
    client_->run(command, deadline);
  }
}

bool Pane::input_waiting() const {
  pollfd probe{.fd = tty_.get(), .events = POLLIN};
  return ::poll(&probe, 1, 0) == 1 && (probe.revents & POLLIN) != 0;
}

void Pane::resize(int columns, int rows, Deadline deadline) {
  const auto has_size = [&] {
    winsize size{};
    return ::ioctl(tty_.get(), TIOCGWINSZ, &size) == 0 && size.ws_col == columns &&
           size.ws_row == rows;
  };
  if (has_size()) {
    return;
  }
  emulator_.resize(columns, rows);
  client_->run(fmt::format("resize-window -x {} -y {}", columns, rows), deadline);
  // tmux holds a resize back for a while after the one before.
  while (!has_size()) {
    if (wait_until([&] { return deadline.passed(); }, deadline.within(1ms))) {
      throw Broken("tmux did not resize the terminal to {}x{} in time", columns, rows);
    }
  }
}

void Pane::hear_pending(Deadline deadline) {
  client_->run("display -p ready", deadline);
}

// A mark written to the terminal comes back behind all that was written before it. It would split
// a sequence that the program is writing in pieces, so this is for a program that is asleep.
bool Pane::catch_up(Deadline deadline) {
  const std::string echo = Emulator::mark("echo");
  if (!emulator_.between_sequences() ||
      ::write(tty_.get(), echo.data(), echo.size()) != std::ssize(echo)) {
    return false;
  }
  ++echoes_sent_;
  return wait_until([&] { return echoes_heard_ >= echoes_sent_; }, deadline);
}

}  // namespace framegate::tmux
