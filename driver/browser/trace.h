#pragma once

#include "browser/page.h"

namespace framegate {

void begin_trace(Page& page, Deadline deadline);

// In the JSON format that Perfetto and Chromium's own tools open.
std::string end_trace(Page& page, Deadline deadline);

}  // namespace framegate
