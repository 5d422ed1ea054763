#pragma once

#include "worker/session.h"

namespace framegate {

// Every step and surface that framegate has.
const Abilities& abilities();

}  // namespace framegate
