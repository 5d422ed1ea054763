#include "tmux/keyboard.h"

#include "tmux/rest.h"

namespace framegate::tmux {
namespace {

// Programs tell Escape from Alt by the pause after it. The longest in use, of ncurses and vim, is
// one second.
constexpr Duration escape_pause = 1200ms;
constexpr Duration longest_start = 2s;
constexpr Duration longest_read = 200ms;

}  // namespace

void Keyboard::wait_while(const std::function<bool()>& busy, Deadline deadline) {
  for (Duration pause = 50us; !deadline.passed() && busy();
       pause = std::min<Duration>(2 * pause, 20ms)) {
    pane_.wait_until([] { return false; }, deadline.within(pause));
  }
}

// One that is at work, or waits for a processor, gets longer than one that ignores its input.
void Keyboard::let_program_read(Deadline deadline) {
  pane_.hear_pending(deadline);  // tmux answers `send-keys` before it passes the keys on
  const Deadline soon = deadline.within(longest_read);
  const auto unread = [&] {
    const bool hopeful = !soon.passed() || pane_.activity(Instant::min()).running;
    if (!pane_.input_waiting()) {
      return false;
    }
    last_unread_ = Clock::now();
    return hopeful;
  };
  wait_while(unread, deadline.within(longest_start));
}

void Keyboard::get_ready(Deadline deadline) {
  if (last_sent_ == Instant()) {
    // A program that is still starting has yet to turn echo off and choose its key modes.
    const Deadline limit(std::min(deadline.at(), pane_.started() + longest_start));
    wait_while([&] { return !sound_asleep(pane_, Instant::min(), limit); }, limit);
  } else if (program_reads_) {
    // Many programs take all that one read returns for one key, or for a paste.
    let_program_read(deadline);
  }
  program_reads_ = !pane_.input_waiting();
  if (before_escape_) {
    const Deadline limit = Deadline(std::max(last_sent_, last_unread_) + escape_pause);
    wait_while([&] { return !sound_asleep(pane_, limit.at(), limit); }, limit);
    escape_was_taken();
  }
}

void Keyboard::let_program_finish(Deadline deadline) {
  const Deadline limit = deadline.within(longest_read);
  wait_while([&] { return !sound_asleep(pane_, Instant::min(), limit); }, limit);
}

Instant Keyboard::send(std::string_view bytes, Deadline deadline) {
  if (bytes == "\033") {
    before_escape_ = pane_.screen();
  }
  last_sent_ = Clock::now();
  pane_.write(bytes, deadline);
  return last_sent_;
}

}  // namespace framegate::tmux
