#pragma once

#include "browser/page.h"
#include "plan/protocol.h"

namespace framegate {

// `golden_hash` is that of Assignment::golden_hashes, where the still has a golden.
Capture take_still(Page& page, const Json& still, const std::optional<std::string>& golden_hash,
                   Deadline deadline);

// The viewport as it is, with no waiting. Throws Broken.
std::string shoot_viewport(Page& page, Deadline deadline);

}  // namespace framegate
