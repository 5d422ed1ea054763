#include "steps/terminal_surface.h"

#include <csignal>

#include "base/encoding.h"
#include "base/text.h"
#include "steps/terminal_condition.h"
#include "steps/terminal_places.h"
#include "tmux/input.h"
#include "tmux/rest.h"
#include "tmux/screen/difference.h"
#include "tmux/screen/format.h"

namespace framegate {
namespace {

using tmux::Emulator;
using tmux::Screen;

// `from: start`, as a bare word is read.
bool is_start(const Json& mark) {
  return mark == Json{{"text", "start"}};
}

Screen view_for_still(const Screen& screen, const Json& args, const Secrets& secrets) {
  std::vector<tmux::Area> masks;
  for (const Json& mask : args.value("mask", Json::array())) {
    std::ranges::copy(places_of(mask, screen), std::back_inserter(masks));
  }
  Screen view = tmux::as_seen(without_secrets(screen, secrets), masks);
  if (!args.value("cursor", true)) {
    view.cursor.reset();
  }
  return view;
}

}  // namespace

// Looks at the screen after each piece of output, and notes when each mark first holds.
class TerminalSurface::Stopwatches final : public Watch {
 public:
  Stopwatches(TerminalSurface& surface, const std::vector<Probe>& probes)
      : surface_(surface), probes_(probes), readings_(probes.size()) {
    for (size_t at = 0; at < probes.size(); ++at) {
      const Probe& probe = probes[at];
      if (is_start(probe.from)) {
        readings_[at].from = surface.pane_.started();
      } else {
        refuse_if_held(probe, "from", probe.from);
      }
      refuse_if_held(probe, "until", probe.until);
    }
  }

  std::vector<Reading> finish(Deadline deadline) override {
    if (!surface_.wait_until([&] { return missing().empty(); }, deadline)) {
      throw Broken("{}\n  saw: {}", missing(), surface_.what_shows());
    }
    for (size_t at = 0; at < probes_.size(); ++at) {
      surface_.learn_from(probes_[at].until);
      if (!readings_[at].from && surface_.inputs_.size() > earlier_inputs_) {
        readings_[at].from = surface_.inputs_[earlier_inputs_];
      }
    }
    return readings_;
  }

 private:
  void refuse_if_held(const Probe& probe, std::string_view key, const Json& mark) const {
    if (!mark.is_null() && surface_.holds(mark)) {
      throw Broken("the `{}` of '{}' holds already, so there is nothing to time\n  saw: {}", key,
                   probe.metric, surface_.what_shows());
    }
  }

  void look(Instant arrived) {
    const auto note = [&](const Json& mark, std::optional<Instant>& time) {
      if (!time && !mark.is_null() && surface_.holds(mark)) {
        time = arrived;
      }
    };
    for (size_t at = 0; at < probes_.size(); ++at) {
      note(probes_[at].from, readings_[at].from);
      note(probes_[at].until, readings_[at].until);
    }
  }

  std::string missing() const {
    for (size_t at = 0; at < probes_.size(); ++at) {
      const Probe& probe = probes_[at];
      const bool no_from = !probe.from.is_null() && !readings_[at].from;
      if (no_from || (!probe.until.is_null() && !readings_[at].until)) {
        return fmt::format("the `{}` of '{}' never held\n  wanted: {}", no_from ? "from" : "until",
                           probe.metric, to_text(no_from ? probe.from : probe.until));
      }
    }
    return "";
  }

  TerminalSurface& surface_;
  std::vector<Probe> probes_;
  std::vector<Reading> readings_;
  size_t earlier_inputs_ = surface_.inputs_.size();
  std::shared_ptr<void> listening_ = surface_.pane_.listen([this](Instant time) { look(time); });
};

void check_terminal_size(int columns, int rows) {
  if (std::min(columns, rows) < 2 || std::max(columns, rows) > tmux::max_screen_side) {
    throw BadInput("a terminal has 2 to {} cells a side, so it cannot be {}x{}",
                   tmux::max_screen_side, columns, rows);
  }
}

bool TerminalSurface::input(const std::function<std::string(const Emulator&)>& encode,
                            Deadline deadline) {
  keyboard_.get_ready(deadline);
  if (pane_.exit_status()) {
    throw Broken("there is nobody to read the input\n  saw: {}", what_shows());
  }
  const std::string bytes = encode(pane_.emulator());
  if (!bytes.empty()) {
    inputs_.push_back(keyboard_.send(bytes, deadline));
  }
  return !bytes.empty();
}

void TerminalSurface::press(const Key& key, Deadline deadline) {
  input([&](const Emulator& emulator) { return tmux::key_bytes(emulator, key); }, deadline);
}

void TerminalSurface::type(const std::string& text, Deadline deadline) {
  for (const std::string& character : characters(replace_all(text, "\r\n", "\n"))) {
    input([&](const Emulator&) { return character == "\n" ? "\r" : character; }, deadline);
  }
}

void TerminalSurface::paste(const std::string& text, Deadline deadline) {
  input([&](const Emulator& emulator) { return tmux::paste_bytes(emulator, text); }, deadline);
}

void TerminalSurface::resize(int width, int height, Deadline deadline) {
  check_terminal_size(width, height);
  keyboard_.get_ready(deadline);
  inputs_.push_back(Clock::now());
  pane_.resize(width, height, deadline);
}

bool TerminalSurface::holds(const Json& condition) const {
  return holds_on(condition, pane_.screen(), pane_.exit_status());
}

bool TerminalSurface::wait_until(const std::function<bool()>& ready, Deadline deadline) {
  bool held = false;
  pane_.wait_until([&] { return (held = ready()) || pane_.deserted(); }, deadline);
  return held;
}

void TerminalSurface::learn_from(const Json& condition_that_held) {
  if (condition_that_held.is_null() || !holds(condition_that_held)) {
    return;
  }
  exit_expected_ |= !holds_on(condition_that_held, pane_.screen(), std::nullopt);
  const std::optional<Screen>& before = keyboard_.before_escape();
  if (before && !holds_on(condition_that_held, *before, std::nullopt)) {
    keyboard_.escape_was_taken();
  }
}

std::optional<std::string> TerminalSurface::await(const Json& condition, Deadline deadline) {
  pane_.hear_pending(deadline);
  // A screen that shows only until the next piece of output counts too.
  bool held = holds(condition);
  const auto listening = pane_.listen([&](Instant) { held = held || holds(condition); });
  if (!wait_until([&] { return held; }, deadline)) {
    return what_shows();
  }
  learn_from(condition);
  return std::nullopt;
}

Capture TerminalSurface::still(const Json& args, Deadline deadline) {
  const tmux::RestRule rule{
      .view = [&](const Screen& screen) { return view_for_still(screen, args, secrets_); },
      .since = inputs_.empty() ? pane_.started() : inputs_.back(),
      .quiet = args.contains("rest") ? from_ms(args.at("rest")) : tmux::usual_quiet};
  const tmux::Rest rest = tmux::wait_for_rest(pane_, rule, deadline);
  Capture capture{.error = unexpected_end().value_or(""), .bytes = tmux::write_screen(rest.screen)};
  capture.hash = sha256(capture.bytes);
  if (!rest.settled) {
    const auto changes = tmux::compare_screens(rest.earlier, rest.screen).areas;
    capture.unsettled =
        changes.empty()
            ? fmt::format("the step timed out before the screen had rested for {:g} ms",
                          to_ms(rule.quiet))
            : fmt::format("the screen keeps changing ({}). Mask that, or wait for its end",
                          changes.front().description);
  }
  return capture;
}

std::unique_ptr<Watch> TerminalSurface::watch(const std::vector<Probe>& probes, Deadline deadline) {
  // Waiting would let the output that a start-up is timed by go past.
  if (std::ranges::none_of(probes, is_start, &Probe::from)) {
    keyboard_.get_ready(deadline);
    keyboard_.let_program_finish(deadline);
  }
  return std::make_unique<Stopwatches>(*this, probes);
}

// Other statuses are the program's own business: `diff` and `grep` have a screen to show with 1.
std::optional<std::string> TerminalSurface::unexpected_end() const {
  constexpr int cannot_run = 126;
  constexpr int killed = 128;
  const int status = pane_.exit_status().value_or(0);
  if (status < cannot_run || status == killed + SIGINT || exit_expected_) {
    return std::nullopt;
  }
  const Exit exit{.code = status, .signal = std::max(status - killed, 0)};
  return fmt::format("the program {}{}. If it should, wait for `exit: {}`{}",
                     status < killed ? "could not be run: it " : "", exit.describe(), status,
                     quoted_screen());
}

void TerminalSurface::finish() {
  if (const auto cause = unexpected_end()) {
    throw Broken("{}", *cause);
  }
}

std::string TerminalSurface::quoted_screen() const {
  return quote_screen(without_secrets(screen(), secrets_));
}

std::string TerminalSurface::what_shows() const {
  const std::optional<int> status = pane_.exit_status();
  return (status ? fmt::format("the program had exited with status {}, and left ", *status) : "") +
         "this screen" + quoted_screen();
}

std::optional<Attachment> TerminalSurface::last_screen() {
  return Attachment{"last-screen.screen",
                    tmux::write_screen(tmux::as_seen(without_secrets(screen(), secrets_)))};
}

}  // namespace framegate
