#pragma once

#include "base/secrets.h"
#include "tmux/keyboard.h"
#include "worker/surface.h"

namespace framegate {

class TerminalSurface final : public Surface {
 public:
  TerminalSurface(const Command& program, int columns, int rows, Secrets secrets, Deadline deadline)
      : pane_(program, columns, rows, deadline), secrets_(std::move(secrets)) {}

  void press(const Key& key, Deadline deadline) override;
  void type(const std::string& text, Deadline deadline) override;
  void paste(const std::string& text, Deadline deadline) override;
  void resize(int width, int height, Deadline deadline) override;
  std::optional<std::string> await(const Json& condition, Deadline deadline) override;
  Capture still(const Json& args, Deadline deadline) override;
  std::unique_ptr<Watch> watch(const std::vector<Probe>& probes, Deadline deadline) override;
  std::optional<Attachment> last_screen() override;
  void finish() override;

  // Sends what `encode` gives once the program is ready for it. False if that is nothing.
  bool input(const std::function<std::string(const tmux::Emulator&)>& encode, Deadline deadline);

  const tmux::Screen& screen() const { return pane_.screen(); }
  std::string quoted_screen() const;  // for a message

 private:
  class Stopwatches;

  bool holds(const Json& condition) const;
  // Gives up early when nothing is left that could write.
  bool wait_until(const std::function<bool()>& ready, Deadline deadline);
  void learn_from(const Json& condition_that_held);
  std::optional<std::string> unexpected_end() const;
  std::string what_shows() const;

  tmux::Pane pane_;
  Secrets secrets_;
  tmux::Keyboard keyboard_{pane_};
  std::vector<Instant> inputs_;
  bool exit_expected_ = false;
};

// Throws BadInput.
void check_terminal_size(int columns, int rows);

}  // namespace framegate
