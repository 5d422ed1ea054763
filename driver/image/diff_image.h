#pragma once

#include <string>

#include "image/findings.h"

namespace framegate::image {

// A PNG of the actual image, faded, with differing pixels in red, those that only moved in blue,
// and each region outlined and named.
std::string draw_diff(const Differences& differences, const Findings& findings,
                      VisionSource vision);

}  // namespace framegate::image
