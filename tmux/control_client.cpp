#include "tmux/control_client.h"

#include <sys/socket.h>
#include <sys/un.h>

#include "base/error.h"
#include "base/text.h"

namespace framegate {
std::string_view tmux_configuration();
}

namespace framegate::tmux {
namespace {

using Kind = ControlEvent::Kind;

bool accepts_connections(const fs::path& socket) {
  sockaddr_un address{.sun_family = AF_UNIX};
  socket.string().copy(address.sun_path, sizeof address.sun_path - 1);
  const Descriptor probe(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  return ::connect(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

std::string version() {
  if (!find_program("tmux")) {
    return "";
  }
  const Finished asked = run_command({.argv = {"tmux", "-V"}}, Deadline::after(60s));
  return replace_all(trim(asked.out), "tmux ", "");
}

ControlClient::ControlClient(const Session& session, Listener listener, Deadline deadline)
    : listener_(std::move(listener)) {
  const std::optional<fs::path> program = find_program("tmux");
  if (!program) {
    throw Broken("a terminal needs tmux 3.2 or newer, and none is on PATH. Install it");
  }
  Command command{.argv = {*program, "-u", "-S", session.folder / "socket"}, .env = session.env};
  command.env.erase("TMUX");  // the run may have been started in the user's own
  command.env.erase("TMUX_PANE");
  command.descriptors[STDERR_FILENO] = log_.descriptor();
  start_server(session, command, deadline);

  Pipe in = make_pipe();
  Pipe out = make_pipe();
  command.argv.insert(command.argv.end(),
                      {"-C", "new-session", "-x", std::to_string(session.columns), "-y",
                       std::to_string(session.rows), "--"});
  command.argv.insert(command.argv.end(), session.argv.begin(), session.argv.end());
  command.descriptors[STDIN_FILENO] = in.read_end.get();
  command.descriptors[STDOUT_FILENO] = out.write_end.get();
  client_ = std::make_unique<Child>(command);
  out.write_end = Descriptor();
  commands_ = std::make_unique<Stream>(std::move(in.write_end));
  events_ = std::make_unique<Stream>(std::move(out.read_end));
  listening_ = std::make_unique<Task>([this] { listen(); });
  await_reply("new-session", deadline);
}

// In the foreground, the server is our child: it cannot outlive us, and the program in its pane is
// a descendant, which we may look at under any ptrace policy.
void ControlClient::start_server(const Session& session, Command command, Deadline deadline) {
  write_file(session.folder / "tmux.conf", tmux_configuration());
  command.argv.insert(command.argv.end(), {"-D", "-f", session.folder / "tmux.conf"});
  server_ = std::make_unique<Child>(command);
  while (!accepts_connections(session.folder / "socket")) {
    if (server_->wait(deadline.within(500us)) || deadline.passed()) {
      throw Broken("tmux did not start; a terminal needs 3.2 or newer{}", excerpt(log_.text()));
    }
  }
}

void ControlClient::listen() {
  ControlParser parser;
  std::string buffer;
  while (!lost_) {
    const std::string bytes = events_->read_some().value_or("");
    const Instant arrived = Clock::now();
    if (bytes.empty()) {
      lost_ = "it closed the connection";
    }
    buffer += bytes;
    size_t start = 0;
    for (size_t end = 0; (end = buffer.find('\n', start)) != std::string::npos; start = end + 1) {
      ControlEvent event = parser.read(std::string_view(buffer).substr(start, end - start));
      if (event.kind == Kind::output) {
        listener_.on_output(event.text, arrived);
      } else if (event.kind == Kind::exit) {
        lost_ = event.text.empty() ? "its pane or its server was ended" : event.text;
      } else if (event.kind != Kind::none && !awaited_.empty()) {
        *awaited_.front() = std::move(event);
        awaited_.pop_front();
        replied_.notify();
      }
    }
    buffer.erase(0, start);
  }
  replied_.notify();
  listener_.on_lost();
}

std::string ControlClient::await_reply(const std::string& command, Deadline deadline) {
  const auto reply = awaited_.emplace_back(std::make_shared<ControlEvent>());
  replied_.wait_until([&] { return reply->kind != Kind::none || lost_; }, deadline);
  if (reply->kind == Kind::failure) {
    throw Broken("tmux refused {}: {}", shorten(command, 60), trim(reply->text));
  }
  if (reply->kind == Kind::none) {
    check();
    throw Broken("tmux did not answer {} in time", shorten(command, 60));
  }
  return reply->text;
}

std::string ControlClient::run(const std::string& command, Deadline deadline) {
  check();
  commands_->write(command + "\n", deadline);  // where this fails, no reply comes
  return await_reply(command, deadline);
}

void ControlClient::check() {
  if (listening_->done()) {
    listening_->join();
  }
  if (lost_) {
    throw Broken("tmux has gone: {}{}", *lost_, excerpt(log_.text()));
  }
}

}  // namespace framegate::tmux
