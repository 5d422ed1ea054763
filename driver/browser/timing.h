#pragma once

#include "browser/page.h"
#include "worker/surface.h"

namespace framegate {

// Arms probes on a page. A mark's time is the end of the frame that showed it.
std::unique_ptr<Watch> watch_page(Page& page, const std::vector<Probe>& probes, Deadline deadline);

}  // namespace framegate
