#pragma once

#include <string>

#include "results/folder.h"

namespace framegate {

struct ConsoleStyle {
  bool colour = false;
  std::string program = "framegate";  // as the user would type it
};

std::string progress_line(const ScenarioResult& scenario, Status status, const ConsoleStyle& style);

// The metrics, the failures, the verdict, and the next command to type.
std::string console_report(const RunFolder& run, const ConsoleStyle& style);

}  // namespace framegate
