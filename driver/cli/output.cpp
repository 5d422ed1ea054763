#include "cli/output.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "async/child.h"
#include "base/text.h"
#include "report/report.h"

namespace framegate {

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

ConsoleStyle console_style() {
  ConsoleStyle style{.colour = ::isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr};
  const fs::path program = program_folder() / "framegate";
  std::error_code absent;
  if (fs::exists(program) &&
      !fs::equivalent(find_program("framegate").value_or(""), program, absent)) {
    const fs::path relative = fs::relative(program);
    style.program = shell_quote((stays_inside(relative) ? "." / relative : program).string());
  }
  return style;
}

void present(const RunFolder& run) {
  // Said first, so that a full disk cannot hide what the run found.
  print(console_report(run, console_style()));
  write_reports(run.results, run.path);
  if (std::getenv("GITHUB_ACTIONS") != nullptr) {
    print(github_annotations(run.results));
  }
  if (const char* summary = std::getenv("GITHUB_STEP_SUMMARY")) {
    std::ofstream(summary, std::ios::app) << markdown_report(run.results) << "\n";
  }
}

}  // namespace framegate
