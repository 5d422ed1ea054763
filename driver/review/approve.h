#pragma once

#include <vector>

#include "results/folder.h"
#include "suite/step.h"

namespace framegate {

struct Approval {
  std::vector<fs::path> runs;  // none for the latest; several pool their samples
  fs::path suite;              // empty to look in the current folder
  Strings only;                // globs of still, metric or scenario names
  Strings exactly;             // whole names of stills or metrics
  bool budgets = false;
  bool prune = false;
};

// Copies a run's candidates into the checkout, and returns a line for each thing done or left.
// Only the suite in the checkout says where files go. Throws BadInput, having changed nothing, if
// any part is refused. Each file is replaced whole, and approving again finishes the rest.
Strings approve(const Approval& approval, const Language& language);

}  // namespace framegate
