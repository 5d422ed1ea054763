#pragma once

#include "worker/session.h"

namespace framegate {

// The timeline that a step reports to. Null outside a `measure`, and for a background client.
Timeline* timeline_of(const StepCall& call);

// Steps that run in this scope report to no timeline.
void keep_off_timeline(Scope& scope);

// Starts the timeline, unless an earlier step has, and moves its end.
void note_span(Timeline& timeline, Instant started, Instant finished);

// Runs a step. If it tells its timeline nothing, all the time that it took counts.
void run_on_timeline(const StepDefinition& step, const StepCall& call);

}  // namespace framegate
