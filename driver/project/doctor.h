#pragma once

#include <string>
#include <vector>

#include "fence/fence.h"

namespace framegate {

struct Diagnosis {
  enum class State { ok, warning, problem };

  std::string subject;
  State state = State::ok;
  std::string text;  // what was found, or what is wrong and the fix
};

// Tries the fence, and Chromium and tmux inside it, as a run would.
std::vector<Diagnosis> examine_machine(FenceKind kind, const std::string& chromium);

}  // namespace framegate
