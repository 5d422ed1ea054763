#include "tmux/rest.h"

namespace framegate::tmux {
namespace {

constexpr Duration quiet_with_sockets = 600ms;
constexpr Duration longest_pause = 50ms;
// A program that is at work, or waits for a processor, has yet to show its result.
constexpr Duration patience_with_work = 5s;

}  // namespace

std::optional<Activity> sound_asleep(Pane& pane, Instant horizon, Deadline deadline) {
  // Input wakes its reader as this look is taken, so it comes first. Two equal looks then rule out
  // that one process woke another that we had passed already.
  const bool unread = pane.input_waiting();
  Activity first = pane.activity(horizon);
  if (!first.asleep() || !pane.catch_up(deadline.within(100ms)) || pane.input_waiting() != unread ||
      pane.activity(horizon) != first) {
    return std::nullopt;
  }
  return first;
}

Rest wait_for_rest(Pane& pane, const RestRule& rule, Deadline deadline) {
  const Screen first = rule.view(pane.screen());
  Rest rest{first, false, first};
  Instant changed = std::max(rule.since, pane.last_output());
  const auto listening = pane.listen([&](Instant arrived) {
    if (Screen now = rule.view(pane.screen()); now != rest.screen) {
      rest.earlier = std::exchange(rest.screen, std::move(now));
      changed = arrived;
    }
  });

  for (Duration pause = 250us; !rest.settled && !deadline.passed();
       pause = std::min(2 * pause, longest_pause)) {
    // Also lets in the output that arrived while other steps ran.
    pane.wait_until([] { return false; }, deadline.within(pause));
    const auto asleep = sound_asleep(pane, Clock::now() + rule.quiet, deadline);
    Duration needed = rule.quiet;
    if (asleep) {
      needed = asleep->connected ? std::min(needed, quiet_with_sockets) : Duration::zero();
    }
    const auto unchanged_for = [&](Duration time) { return Clock::now() - changed >= time; };
    const auto idle = [&] { return asleep || sound_asleep(pane, Instant::min(), deadline); };
    // The look at an idle program may let in a change, so the time is asked again after it.
    rest.settled = unchanged_for(needed) &&
                   (idle() || deadline.passed() || unchanged_for(needed + patience_with_work)) &&
                   unchanged_for(needed);
  }
  return rest;
}

}  // namespace framegate::tmux
