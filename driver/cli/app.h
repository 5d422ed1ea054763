#pragma once

#include <string>
#include <vector>

#include "base/error.h"

namespace framegate {

// Does what the arguments say, and prints any failure.
Status run_command_line(std::vector<std::string> arguments);

}  // namespace framegate
