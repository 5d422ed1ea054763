#include <CLI/CLI.hpp>

#include <charconv>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "judge/conclude.h"
#include "report/wording.h"
#include "steps/abilities.h"
#include "supervisor/supervisor.h"

namespace framegate {
namespace {

constexpr const char* run_examples = R"(Examples:
  framegate run --only 'settings*' --kind stills
  framegate run --update-goldens && framegate approve
  framegate run --record && framegate approve --budgets
  framegate run --against origin/main
  framegate run --shard 2/4 --out shard-2)";

bool is_switched_on(const char* variable) {
  const char* value = std::getenv(variable);
  const std::string word = lower_case(value != nullptr ? value : "");
  return word == "1" || word == "true" || word == "yes" || word == "on";
}

Shard parse_shard(const std::string& text) {
  constexpr int most_shards = 10'000;
  const auto number = [](const std::string& digits) {
    int value = 0;
    const char* end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, value).ptr == end ? value : 0;
  };
  const Strings parts = split(text, '/');
  const Shard shard{number(parts[0]), parts.size() == 2 ? number(parts[1]) : 0};
  if (shard.index < 1 || shard.index > shard.count || shard.count > most_shards) {
    throw BadInput("--shard takes I/N, with I from 1 to N, such as 2/4; not '{}'", text);
  }
  return shard;
}

void add_var(Labels& vars, const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw BadInput("--var takes NAME=VALUE, not '{}'", text);
  }
  vars[text.substr(0, equals)] = text.substr(equals + 1);
}

// An unset variable in a CI script must not turn the option off.
std::string not_empty(const std::string& text) {
  return text.empty() ? "it is empty" : "";
}

void add_shared_options(CLI::App& command, RunSettings& settings) {
  RunOptions& options = settings.options;
  command.add_option("SUITE", settings.suite, "The suite file (framegate.yaml)")->type_name("");
  command.add_option("--out", settings.out, "A new or empty run folder (test-results/<run id>)")
      ->type_name("DIR");
  command.add_option("--only", options.only, "Only these scenarios, and the fixtures before them")
      ->allow_extra_args(false)
      ->type_name("GLOB");
  command
      .add_option_function<int>(
          "--samples", [&](int count) { options.samples = count; },
          "Samples of each scenario with metrics")
      ->check(CLI::Range(1, 100'000).description(""))
      ->type_name("N");
  command
      .add_option_function<Strings>(
          "--var",
          [&](const Strings& texts) {
            for (const std::string& text : texts) {
              add_var(options.vars, text);
            }
          },
          "Set one of the suite's vars")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
  command
      .add_option_function<std::int64_t>(
          "--now", [&](std::int64_t now) { options.now_ms = now; },
          "The value of ${{ now }} (the start of the run)")
      ->type_name("EPOCH_MS");
  command.add_flag_callback(
      "--no-build", [&] { settings.build = false; }, "Skip the suite's `build` commands");
  command.add_option("--chromium", settings.chromium, "The browser to use")->type_name("PATH");
  command
      .add_option_function<std::string>(
          "--fence", [&](const std::string& name) { settings.fence = parse_fence_kind(name); },
          "The container (auto)")
      ->type_name("auto|bubblewrap|docker|podman|none");
}

void add_run_options(CLI::App& command, RunSettings& settings) {
  RunOptions& options = settings.options;
  command.add_option("--kind", options.kind, "Only stills, or only metrics")
      ->check(CLI::IsMember({"stills", "timings"}).description(""))
      ->type_name("stills|timings");
  command.add_flag("--smoke", options.smoke,
                   "Each scenario once, with its `smoke` vars; judge no time");
  command
      .add_option("--repeat", options.repeat, "Take each still N times, and name the unstable ones")
      ->check(CLI::Range(1, 100'000).description(""))
      ->type_name("N");
  command
      .add_option("--jobs", settings.jobs,
                  "Parallel scenarios at once (one for each core, up to 8)")
      ->check(CLI::Range(1, 256).description(""))
      ->type_name("N");
  command
      .add_option_function<std::string>(
          "--shard", [&](const std::string& text) { options.shard = parse_shard(text); },
          "Run one of N parts, for `merge`")
      ->type_name("I/N");
  command
      .add_option("--against", settings.against, "Compare timings with this base, in the same run")
      ->check(not_empty)
      ->type_name("DIR|GIT_REF");
  command.add_flag("--against-on-drift", settings.against_on_drift,
                   "On a renderer other than the goldens', run against the upstream merge base");
  command.add_flag("--advisory", options.advisory, "Report regressions, and exit 0 on them");
  command.add_option("--resume", settings.resume, "Finish a run that was stopped")
      ->excludes("--out")
      ->type_name("DIR");
  command.add_flag("--profile", options.profile, "Add an unjudged pass with traces and profilers");
  command.add_flag("--update-goldens", options.update_goldens,
                   "Pass on changed stills, and write their candidates (AF_UPDATE_GOLDENS=1)");
  command.add_flag("--record", options.record,
                   "Pass on stored budgets, and write new baselines (AF_PERF_RECORD=1)");
}

Status run(const RunSettings& settings) {
  const ConsoleStyle style = console_style();
  const Progress progress{
      .say = [](const std::string& text) { print(printable(text) + "\n"); },
      .scenario_ended = [&](const ScenarioResult& scenario,
                            Status status) { print(progress_line(scenario, status, style)); }};
  const RunFolder done = supervise(settings, abilities().language, progress);
  present(done);
  return exit_status(done.results);
}

}  // namespace

void add_run_commands(CLI::App& app, Status& status) {
  const auto settings = std::make_shared<RunSettings>();

  CLI::App& gate = *app.add_subcommand("run", "Run a suite, and judge its stills and metrics");
  add_shared_options(gate, *settings);
  add_run_options(gate, *settings);
  gate.footer(run_examples);
  gate.callback([settings, &status] {
    settings->options.update_goldens |= is_switched_on("AF_UPDATE_GOLDENS");
    settings->options.record |= is_switched_on("AF_PERF_RECORD");
    status = run(*settings);
  });

  CLI::App& calibrate = *app.add_subcommand(
      "calibrate", "Run a tree against itself, to learn each metric's noise on this machine");
  add_shared_options(calibrate, *settings);
  calibrate.footer("Example:\n  framegate calibrate && framegate run");
  calibrate.callback([settings, &status] {
    settings->calibrate = true;
    settings->options.kind = "timings";
    status = run(*settings);
  });
}

}  // namespace framegate
