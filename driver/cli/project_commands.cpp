#include <CLI/CLI.hpp>

#include <array>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "project/changes.h"
#include "project/doctor.h"
#include "project/starter.h"
#include "report/wording.h"
#include "steps/abilities.h"
#include "suite/suite.h"

namespace framegate {
namespace {

void add_init(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("init", "Write a starter framegate.yaml in this folder");
  command.footer(
      "Example:\n  framegate init && framegate run --update-goldens && framegate approve");
  command.callback([] {
    for (const fs::path& file : write_starter(".")) {
      print(fmt::format("Wrote {}\n", file.string()));
    }
    print(
        "\nNext:\n"
        "  framegate run --update-goldens   take the first stills\n"
        "  framegate approve                keep them in goldens/, to commit\n"
        "  framegate run                    from now on, fails when they change\n");
  });
}

Status print_diagnoses(const std::vector<Diagnosis>& diagnoses) {
  constexpr std::array states = {"ok", "warning", "PROBLEM"};
  Status status = Status::pass;
  for (const Diagnosis& found : diagnoses) {
    const std::string start =
        fmt::format("{:<9}{:<10}", states.at(static_cast<size_t>(found.state)), found.subject);
    print(start + replace_all(printable(found.text), "\n", "\n" + std::string(start.size(), ' ')) +
          "\n");
    status = found.state == Diagnosis::State::problem ? Status::broken : status;
  }
  return status;
}

struct DoctorRequest {
  std::string fence = "auto";
  std::string chromium;
};

void add_doctor(CLI::App& app, Status& status) {
  const auto request = std::make_shared<DoctorRequest>();
  CLI::App& command =
      *app.add_subcommand("doctor", "Try the fence, Chromium, tmux and the fonts on this machine");
  command.add_option("--chromium", request->chromium, "The browser to try")->type_name("PATH");
  command.add_option("--fence", request->fence, "The container to try (auto)")
      ->type_name("auto|bubblewrap|docker|podman|none");
  command.footer("Example:\n  framegate doctor --fence docker");
  command.callback([request, &status] {
    status = print_diagnoses(examine_machine(parse_fence_kind(request->fence), request->chromium));
  });
}

struct ScopeRequest {
  fs::path suite = "framegate.yaml";
  std::string base;
};

void add_scope(CLI::App& app) {
  const auto request = std::make_shared<ScopeRequest>();
  CLI::App& command = *app.add_subcommand(
      "scope", "Print `run` or `skip`: whether a change touches the suite's `paths`");
  command.add_option("SUITE", request->suite, "The suite file (framegate.yaml)")->type_name("");
  command
      .add_option("--base,--against", request->base,
                  "What the change started from (the pull request's base, on GitHub and GitLab)")
      ->type_name("GIT_REF");
  command.footer("Example:\n  framegate scope --base origin/main");
  command.callback([request] {
    const ScopeDecision decision = decide_scope(
        load_suite(request->suite, abilities().language, {}), request->base, current_environment());
    print(fmt::format("{}: {}\n", decision.run ? "run" : "skip", printable(decision.reason)));
  });
}

}  // namespace

void add_project_commands(CLI::App& app, Status& status) {
  add_init(app);
  add_doctor(app, status);
  add_scope(app);
}

}  // namespace framegate
