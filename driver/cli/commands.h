#pragma once

#include "base/error.h"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own
class App;
}

// Each adds subcommands, which leave their exit status in `status` or throw.

namespace framegate {

void add_run_commands(CLI::App& app, Status& status);     // run, calibrate
void add_review_commands(CLI::App& app, Status& status);  // approve, check, merge
void add_report_command(CLI::App& app, Status& status);
void add_project_commands(CLI::App& app, Status& status);  // init, doctor, scope
void add_reference_commands(CLI::App& app);                // schema, completions

}  // namespace framegate
