#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "async/output.h"
#include "tmux/control_parser.h"

namespace framegate::tmux {

// Such as "3.3a", or nothing where there is no tmux.
std::string version();

// A tmux server of our own with one pane, and a client in control mode. Both die with us.
class ControlClient {
 public:
  struct Session {
    fs::path folder;  // private; holds the socket
    Environment env;
    int columns = 0;
    int rows = 0;
    std::vector<std::string> argv;
  };
  struct Listener {
    std::function<void(std::string_view bytes, Instant arrived)> on_output;
    std::function<void()> on_lost;
  };

  ControlClient(const Session& session, Listener listener, Deadline deadline);

  // Gives the lines of its answer, once all output from before it has been heard. Throws Broken.
  std::string run(const std::string& command, Deadline deadline);

  // Throws Broken if tmux has gone.
  void check();

 private:
  void start_server(const Session& session, Command command, Deadline deadline);
  void listen();
  std::string await_reply(const std::string& command, Deadline deadline);

  Listener listener_;
  Output log_;
  std::unique_ptr<Child> server_;
  std::unique_ptr<Child> client_;
  std::unique_ptr<Stream> commands_;
  std::unique_ptr<Stream> events_;
  std::deque<std::shared_ptr<ControlEvent>> awaited_;
  Signal replied_;
  std::optional<std::string> lost_;  // why
  std::unique_ptr<Task> listening_;
};

}  // namespace framegate::tmux
