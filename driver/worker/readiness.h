#pragma once

#include <optional>
#include <string>

#include "async/output.h"
#include "suite/shape.h"

namespace framegate {

Shape readiness_shape();

// One look at a service that is starting. Nothing if it is ready; else what it still lacks.
std::optional<std::string> why_not_ready(const Json& ready, const Command& service,
                                         std::string_view log, Deadline deadline);

bool port_is_open(int port);

// A port that nothing listens on, and that no earlier call gave.
int free_port();

}  // namespace framegate
