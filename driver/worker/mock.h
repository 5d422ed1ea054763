#pragma once

#include "client/mock_upstream.h"
#include "suite/shape.h"

namespace framegate {

// A service's `mock`.
Shape mock_shape();
MockReply mock_reply(const Json& mock);

}  // namespace framegate
