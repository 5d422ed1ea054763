#include <CLI/CLI.hpp>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "judge/conclude.h"
#include "report/wording.h"
#include "review/approve.h"
#include "review/check.h"
#include "review/merge.h"
#include "steps/abilities.h"

namespace framegate {
namespace {

constexpr const char* approve_examples = R"(Examples:
  framegate approve                        the goldens of the last run
  framegate approve artifact --only 'nav*' some goldens of a run from CI
  framegate approve a b c --budgets        baselines from the samples of three runs)";

void add_approve(CLI::App& app) {
  const auto approval = std::make_shared<Approval>();
  CLI::App& command =
      *app.add_subcommand("approve", "Copy a run's candidate goldens into the checkout");
  command
      .add_option("RUN", approval->runs, "A run folder (the latest); several pool their samples")
      ->type_name("");
  command.add_option("--only", approval->only, "Only these stills, metrics or scenarios")
      ->allow_extra_args(false)
      ->type_name("GLOB");
  command.add_option("--exactly", approval->exactly, "Only the still or metric of this very name")
      ->allow_extra_args(false)
      ->type_name("NAME");
  command.add_flag("--budgets", approval->budgets, "Also record its samples as baselines");
  command.add_flag("--prune", approval->prune, "Also remove the goldens that no still names");
  command.add_option("--suite", approval->suite, "The suite file (framegate.yaml)")
      ->type_name("SUITE");
  command.footer(approve_examples);
  command.callback([approval] {
    print(printable(join(approve(*approval, abilities().language), "\n")) + "\n");
  });
}

struct CheckRequest {
  fs::path place;
  bool publishable = false;
};

void check(const CheckRequest& request) {
  Strings problems;
  const RunFolder run = read_run(request.place, problems);
  const auto add = [&](const Strings& more) {
    problems.insert(problems.end(), more.begin(), more.end());
  };
  add(inconsistencies(run.results));
  if (fs::is_directory(request.place)) {
    add(damaged_files(run));
  }
  if (request.publishable) {
    for (const std::string& lack : unpublishable(run.results)) {
      problems.push_back("not publishable: " + lack);
    }
  }
  if (!problems.empty()) {
    throw BadInput("{} has {} problem{}:\n{}", request.place.string(), problems.size(),
                   problems.size() == 1 ? "" : "s", indent(join(problems, "\n")));
  }
  print(fmt::format("Valid{}: {}\n", request.publishable ? " and publishable" : "",
                    headline(run.results)));
}

void add_check(CLI::App& app) {
  const auto request = std::make_shared<CheckRequest>();
  CLI::App& command = *app.add_subcommand("check", "Validate results, and list every problem");
  command.add_option("RESULTS", request->place, "A results file, or a run folder with its files")
      ->required()
      ->type_name("");
  command.add_flag("--publishable", request->publishable,
                   "Demand a full run, a stable anchor, a noise floor and a clean commit");
  command.footer("Example:\n  framegate check --publishable nightly");
  command.callback([request] { check(*request); });
}

struct MergeRequest {
  std::vector<fs::path> shards;
  fs::path out;
};

void add_merge(CLI::App& app, Status& status) {
  const auto request = std::make_shared<MergeRequest>();
  CLI::App& command =
      *app.add_subcommand("merge", "Join shards into one run, and give its verdict");
  command.add_option("RUN", request->shards, "The run folder of each shard")
      ->required()
      ->type_name("");
  command.add_option("--out", request->out, "A new or empty run folder")
      ->required()
      ->type_name("DIR");
  command.footer("Example:\n  framegate merge shard-* --out whole");
  command.callback([request, &status] {
    const RunFolder merged = merge_shards(request->shards, request->out);
    present(merged);
    status = exit_status(merged.results);
  });
}

}  // namespace

void add_review_commands(CLI::App& app, Status& status) {
  add_approve(app);
  add_check(app);
  add_merge(app, status);
}

}  // namespace framegate
