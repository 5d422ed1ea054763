#pragma once

#include <string>

#include "base/json.h"

namespace framegate {

// A body or message with a route's `patch` and `replace` applied. Text that is not JSON is not
// patched.
std::string rewrite(std::string text, const Json& route);

}  // namespace framegate
