#include "cli/app.h"

#include <CLI/CLI.hpp>

#include "base/text.h"
#include "cli/commands.h"
#include "diff/command.h"
#include "report/wording.h"
#include "steps/abilities.h"
#include "worker/worker.h"

namespace framegate {
namespace {

constexpr const char* examples = R"(Examples:
  framegate init                       write a starter framegate.yaml
  framegate run                        judge the app against its goldens and budgets
  framegate approve --budgets          accept what the last run saw
  framegate run --against origin/main  compare timings with another commit

Exit status: 0 pass, 1 regression, 2 wrong call or input, 3 the run broke.)";

void refuse_unknown_command(CLI::App& app, const std::string& typed) {
  Strings names;
  for (const CLI::App* command : app.get_subcommands({})) {
    names.push_back(command->get_name());
  }
  if (!typed.starts_with('-') && std::ranges::count(names, typed) == 0) {
    throw BadInput("there is no command '{}'.{} See framegate --help.", typed,
                   suggestion(typed, names));
  }
}

Status dispatch(std::vector<std::string> arguments) {
  Status status = Status::pass;
  CLI::App app("Did this change make the app look different or feel slower?", "framegate");
  app.set_version_flag("--version", fmt::format("framegate {}", tool_version()));
  app.require_subcommand(1);
  add_run_commands(app, status);
  add_review_commands(app, status);
  add_report_command(app, status);
  add_diff_command(app, status);
  add_project_commands(app, status);
  add_reference_commands(app);
  app.footer(examples);
  if (arguments.empty()) {
    fmt::print(stderr, "{}", app.help());
    return Status::bad_input;
  }
  refuse_unknown_command(app, arguments[0]);
  try {
    std::ranges::reverse(arguments);  // as CLI11 takes them
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Status::pass : Status::bad_input;
  }
  return status;
}

}  // namespace

Status run_command_line(std::vector<std::string> arguments) {
  try {
    if (arguments == Strings{"worker"}) {
      serve_supervisor(abilities());
      return Status::pass;
    }
    return dispatch(std::move(arguments));
  } catch (const std::exception& failure) {
    std::fflush(stdout);
    std::fputs(fmt::format("framegate: {}\n", printable(failure.what())).c_str(), stderr);
    return status_of(failure);
  }
}

}  // namespace framegate
