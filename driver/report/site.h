#pragma once

#include <vector>

#include "results/folder.h"

// Reports over several runs. Both throw BadInput for a run that is given twice.

namespace framegate {

// Gives the newest run's report the trends of them all, and returns its path.
fs::path write_trends(std::vector<RunFolder> runs);

// Fills a new or empty folder with a page of trends and a copy of each run, and returns the path of
// that page. Throws BadInput, having written nothing, if a run lacks a file or two disagree.
fs::path write_site(std::vector<RunFolder> runs, const fs::path& folder);

}  // namespace framegate
