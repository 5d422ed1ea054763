#include "worker/timeline.h"

namespace framegate {
namespace {

constexpr const char* untimed = "(untimed)";

}  // namespace

Timeline* timeline_of(const StepCall& call) {
  return call.scope.find(untimed) == nullptr ? call.session.timeline : nullptr;
}

void keep_off_timeline(Scope& scope) {
  scope.set(untimed, true);
}

void note_span(Timeline& timeline, Instant started, Instant finished) {
  timeline.started = timeline.started.value_or(started);
  timeline.finished = std::max(timeline.finished.value_or(finished), finished);
}

void run_on_timeline(const StepDefinition& step, const StepCall& call) {
  Timeline* timeline = timeline_of(call);
  const std::optional<Instant> end_before = timeline != nullptr ? timeline->finished : std::nullopt;
  const Instant began = Clock::now();
  step.run(call);
  if (timeline != nullptr && timeline->finished == end_before) {
    note_span(*timeline, began, Clock::now());
  }
}

}  // namespace framegate
