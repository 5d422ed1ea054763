#pragma once

#include <cstdint>
#include <string>

namespace framegate {

// Milliseconds since 1970, from that number or from an ISO 8601 date or time. A time without a
// zone is UTC. Throws BadInput.
std::int64_t parse_moment(const std::string& text);

}  // namespace framegate
