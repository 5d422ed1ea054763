#pragma once

#include "tmux/pane.h"

namespace framegate::tmux {

// Sends input at a person's pace, without a person's pauses: each key waits only for what would
// make the program misread it.
class Keyboard {
 public:
  explicit Keyboard(Pane& pane) : pane_(pane) {}

  // Waits until a key would be taken as a key of its own.
  void get_ready(Deadline deadline);

  // Waits a little for work that earlier input began, which a timing must not include.
  void let_program_finish(Deadline deadline);

  // The bytes of one key, paste or mouse event. Call get_ready first, and encode them after it.
  // Returns when they were written.
  Instant send(std::string_view bytes, Deadline deadline);

  // The screen as it was when a lone Escape was sent, until the program is known to have acted.
  const std::optional<Screen>& before_escape() const { return before_escape_; }
  void escape_was_taken() { before_escape_.reset(); }

 private:
  void wait_while(const std::function<bool()>& busy, Deadline deadline);
  void let_program_read(Deadline deadline);

  Pane& pane_;
  Instant last_sent_;
  Instant last_unread_;
  std::optional<Screen> before_escape_;
  bool program_reads_ = true;
};

}  // namespace framegate::tmux
