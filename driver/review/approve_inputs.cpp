#include "review/approve_inputs.h"

#include <set>

#include "judge/conclude.h"
#include "judge/golden.h"
#include "suite/suite.h"

namespace framegate {
namespace {

constexpr const char* default_suite = "framegate.yaml";

// A run may come from anywhere, so it lends no more than the suite's file name.
fs::path find_suite(const Approval& approval, const RunFolder& run) {
  if (!approval.suite.empty()) {
    return approval.suite;
  }
  for (const fs::path& name :
       {fs::path(run.results.run.suite).filename(), fs::path(default_suite)}) {
    if (fs::is_regular_file(name) && !fs::equivalent(".", run.path)) {
      return name;
    }
  }
  throw BadInput("there is no {} here. Name the suite with --suite.", default_suite);
}

// The run's vars may name other stills, and even another folder for them, but none far away.
Plan load_plan(const fs::path& suite, const Language& language, const Labels& vars) {
  Plan plan = load_suite(suite, language, {.vars = vars});
  if (!vars.empty()) {
    const Plan plain = load_suite(suite, language, {});
    for (const auto path : {&Plan::goldens, &Plan::budgets}) {
      if (plan.*path != plain.*path &&
          !stays_inside((plan.*path).lexically_relative(plan.file.parent_path()))) {
        throw BadInput("the run's --var leads outside the suite's folder, to {}",
                       (plan.*path).string());
      }
    }
  }
  return plan;
}

// Scenarios that come from a file that `build` writes are known from the run alone: the checkout
// that approves it may never have been built.
void add_built_scenarios(Plan& plan, const Results& results) {
  ScenarioPlan& built = plan.scenarios.emplace_back();
  for (const StillResult& still : results.stills) {
    if (stays_inside(still.golden) && (still.golden.ends_with(".png") || is_screen(still.golden))) {
      built.stills.push_back({.name = still.name, .golden = still.golden});
    }
  }
  for (const MetricResult& metric : results.metrics) {
    built.metrics.push_back({.name = metric.name, .unit = metric.unit, .stat = metric.stat});
  }
  for (const PlannedScenario& scenario : results.plan) {
    plan.scenarios.push_back({.name = scenario.name, .family = scenario.family});
  }
}

}  // namespace

std::vector<RunFolder> read_runs(const Approval& approval) {
  std::vector<fs::path> places = approval.runs;
  if (places.empty()) {
    const fs::path suite = approval.suite.empty() ? default_suite : approval.suite;
    const auto latest = bookmarked(fs::absolute(suite), Bookmark::latest);
    if (!latest) {
      throw BadInput("{} has no run in {}. Name a run folder.", suite.string(),
                     runs_folder(suite).string());
    }
    places.push_back(*latest);
  }
  std::vector<RunFolder> runs;
  std::set<std::string> ids;
  for (const fs::path& place : places) {
    Results& results = runs.emplace_back(read_run(place)).results;
    if (results.run.options.smoke || results.run.kind == RunKind::smoke) {
      throw BadInput("{} is a smoke run, which cannot be approved. Run without --smoke.",
                     place.string());
    }
    if (!ids.insert(results.run.id).second) {
      throw BadInput("{} is named twice", place.string());
    }
    if (results.run.options.vars != runs.front().results.run.options.vars) {
      throw BadInput("{} had other --var than {}, so their samples cannot be pooled",
                     place.string(), places.front().string());
    }
    conclude(results);
  }
  return runs;
}

Plan plan_for(const Approval& approval, const RunFolder& run, const Language& language) {
  Plan plan = load_plan(find_suite(approval, run), language, run.results.run.options.vars);
  if (plan.reload_after_build) {
    add_built_scenarios(plan, run.results);
  }
  return plan;
}

}  // namespace framegate
