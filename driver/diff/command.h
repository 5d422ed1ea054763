#pragma once

#include "base/error.h"
#include "image/vision.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace framegate {

// Adds `diff`. When it has run, `result` is its exit status; it may also throw an Error.
void add_diff_command(CLI::App& app, Status& result,
                      image::VisionSource vision = image::framegate_vision);

}  // namespace framegate
