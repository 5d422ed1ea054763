#pragma once

#include <string>
#include <string_view>

#include "worker/session.h"

// What commands and clients tell a `measure`, and the metric values that it reads from that.

namespace framegate {

// The timeline that a step reports to. Null outside a `measure`, and for a background client.
Timeline* timeline_of(const StepCall& call);

// Steps that run in this scope report to no timeline.
void keep_off_timeline(Scope& scope);

// Starts the timeline, unless an earlier step has, and moves its end.
void note_span(Timeline& timeline, Instant started, Instant finished);

// Keeps the JSON in a command's output or a response, if a metric will read it.
void note_json(Timeline& timeline, std::string_view text);

// What Timeline::wanted must have for this `value` of a metric.
std::string figure_needed(const Json& value);

// Throws Broken if the steps did not give it.
double read_figure(const Json& value, const Timeline& timeline, Duration elapsed,
                   const fs::path& root);

}  // namespace framegate
