#pragma once

#include "base/files.h"
#include "results/results.h"

namespace framegate {

// Writes results.json and every view of it into the run folder.
void write_reports(const Results& results, const fs::path& folder);

std::string markdown_report(const Results& results);
std::string junit_report(const Results& results);
std::string metrics_report(const Results& results);

// GitHub Actions workflow commands, one line for each failure.
std::string github_annotations(const Results& results);

}  // namespace framegate
