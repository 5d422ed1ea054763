#pragma once

#include <string_view>

#include "report/console.h"

namespace framegate {

// To the standard output, at once. A reader that has gone is no reason to lose a run.
void print(std::string_view text);

ConsoleStyle console_style();

// Writes the reports and prints the outcome; on GitHub Actions also annotations and a job summary.
void present(const RunFolder& run);

}  // namespace framegate
