#pragma once

#include <string>

#include "async/child.h"
#include "plan/plan.h"

namespace framegate {

struct ScopeDecision {
  bool run = true;
  std::string reason;
};

// Whether the work tree differs from `base` in a file that the suite watches. With no `base`, the
// CI system's `variables` may name one. Any doubt means run.
ScopeDecision decide_scope(const Plan& plan, std::string base, const Environment& variables);

}  // namespace framegate
