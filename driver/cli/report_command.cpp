#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/output.h"
#include "report/report.h"

namespace framegate {

void add_report_command(CLI::App& app, Status& /*status*/) {
  const auto places = std::make_shared<std::vector<fs::path>>();
  CLI::App& command = *app.add_subcommand("report", "Rebuild the reports of run folders");
  command.add_option("RUN", *places, "A run folder")->required()->type_name("");
  command.footer("Example:\n  framegate report artifact");
  command.callback([places] {
    for (const fs::path& place : *places) {
      const RunFolder run = read_run(place);
      write_reports(run.results, run.path);
      print(console_report(run, console_style()));
    }
  });
}

}  // namespace framegate
