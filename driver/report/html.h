#pragma once

#include <vector>

#include "results/folder.h"

namespace framegate {

inline constexpr const char* report_file = "report.html";

// A run, as the trends show it.
struct TrendRun {
  const Results* results;
  fs::path report;  // relative to the page that shows the trends
};

// The page of one run, to be written into its folder. With a history, oldest first, it has trends.
// It holds the terminal screens and the ends of the logs, and links to the pictures.
std::string html_report(const RunFolder& run, const std::vector<TrendRun>& history = {});

// A page of nothing but trends.
std::string html_trends(const std::vector<TrendRun>& history);

}  // namespace framegate
