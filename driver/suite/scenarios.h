#pragma once

#include "suite/matrix.h"

namespace framegate {

struct ScenarioOptions {
  NodePtr defaults;
  bool smoke = false;
  bool parallel = false;  // where a scenario does not say
};

// Expands a suite's `scenarios`. What fixtures save is added to `scope`.
std::vector<ScenarioPlan> read_scenarios(SuiteContext& suite, MatrixReader& matrices,
                                         const NodePtr& scenarios, Scope& scope,
                                         const ScenarioOptions& options);

// The names that one pass through a scenario, `setup` or `teardown` adds.
Json pass_values();

}  // namespace framegate
