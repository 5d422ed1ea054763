#pragma once

#include <string>
#include <string_view>

#include "worker/timeline.h"

// What commands and clients tell a `measure`, and the metric values that it reads from that.

namespace framegate {

// Keeps the JSON in a command's output or a response, if a metric will read it.
void note_json(Timeline& timeline, std::string_view text);

// What Timeline::wanted must have for this `value` of a metric.
std::string figure_needed(const Json& value);

// Throws Broken if the steps did not give it.
double read_figure(const Json& value, const Timeline& timeline, Duration elapsed,
                   const fs::path& root);

}  // namespace framegate
