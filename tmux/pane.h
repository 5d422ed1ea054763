#pragma once

#include <functional>

#include "base/listeners.h"
#include "tmux/activity.h"
#include "tmux/control_client.h"
#include "tmux/emulator.h"

namespace framegate::tmux {

// One program in a tmux pane, and its screen. Whatever cannot be done throws Broken.
class Pane {
 public:
  // Returns as the program starts, before any of its output has been heard.
  Pane(const Command& program, int columns, int rows, Deadline deadline);
  ~Pane();
  Pane(const Pane&) = delete;
  Pane& operator=(const Pane&) = delete;

  const Emulator& emulator() const { return emulator_; }
  const Screen& screen() const { return emulator_.screen(); }
  Instant started() const { return started_; }
  Instant last_output() const { return last_output_; }
  std::optional<int> exit_status() const { return exit_status_; }
  // The program has exited, and left nothing behind that could still write.
  bool deserted() const;

  // Calls `hear` after each piece of output, with its time of arrival, while the result lives.
  [[nodiscard]] std::shared_ptr<void> listen(Listeners<Instant>::Listener hear) {
    return listeners_.add(std::move(hear));
  }
  // Checks `ready` now and after output. False if the deadline came first.
  bool wait_until(const std::function<bool()>& ready, Deadline deadline);

  void write(std::string_view bytes, Deadline deadline);
  // Whether the program has yet to read something that we wrote.
  bool input_waiting() const;
  // Returns once the program has the new size.
  void resize(int columns, int rows, Deadline deadline);
  // Hears the output that tmux has read so far.
  void hear_pending(Deadline deadline);
  // Hears all that the program has written so far. False if the deadline came first.
  bool catch_up(Deadline deadline);

  Activity activity(Instant horizon) const { return look_at_session(pid_, started_, horizon); }

 private:
  void on_output(std::string_view bytes, Instant arrived);
  void on_mark(std::string_view text);

  TemporaryFolder folder_;
  Emulator emulator_;
  Listeners<Instant> listeners_;
  Signal changed_;
  int pid_ = 0;    // of the pane's script, which leads the session
  Descriptor go_;  // the script waits on this FIFO to start the program
  Descriptor tty_;
  bool ready_ = false;
  Instant started_;
  Instant last_output_;
  std::optional<int> exit_status_;
  int echoes_sent_ = 0;
  int echoes_heard_ = 0;
  std::unique_ptr<ControlClient> client_;
};

}  // namespace framegate::tmux
