#pragma once

#include <string>
#include <vector>

namespace framegate {

struct LaunchMode {
  bool begin_frame = true;  // we make each frame; only the headless shell can do that
  bool sandbox = true;
};

std::vector<std::string> launch_flags(LaunchMode mode, const std::string& profile_folder);

}  // namespace framegate
