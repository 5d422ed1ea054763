#pragma once

#include "results/folder.h"

namespace framegate {

// Every way in which results contradict themselves or their plan: duplicate and dangling names,
// gaps, and figures or verdicts that their samples do not give.
Strings inconsistencies(const Results& results);

// Every file that the results name and their folder lacks, or holds in another form.
Strings damaged_files(const RunFolder& run);

// What keeps sound results from being published. Empty if nothing does.
Strings unpublishable(const Results& results);

// Like read_run, and also throws BadInput for inconsistencies.
RunFolder read_checked_run(const fs::path& place);

}  // namespace framegate
