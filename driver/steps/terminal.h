#pragma once

#include <memory>
#include <string>
#include <vector>

#include "suite/step.h"
#include "worker/session.h"

namespace framegate {

Shape terminal_settings();
const Shape& terminal_condition();
std::vector<Field> terminal_still_fields();

// The steps that only a terminal has.
std::vector<StepDefinition> terminal_steps();

std::unique_ptr<Surface> open_terminal(Session& session, const Json& settings, Deadline deadline);

// Such as "3.3a". Empty where there is no tmux.
std::string tmux_version();

}  // namespace framegate
