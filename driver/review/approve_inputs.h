#pragma once

#include "review/approve.h"

namespace framegate {

// The runs that an approval names, judged afresh. Throws BadInput for one that cannot be approved.
std::vector<RunFolder> read_runs(const Approval& approval);

// The plan of the checkout's suite, which says where the run's files may go. Throws BadInput.
Plan plan_for(const Approval& approval, const RunFolder& run, const Language& language);

}  // namespace framegate
