#include "supervisor/run.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "judge/conclude.h"
#include "judge/metric.h"
#include "judge/selection.h"
#include "supervisor/host.h"

namespace framegate {
namespace {

template <typename T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::find(list, item) == list.end()) {
    list.push_back(item);
  }
}

}  // namespace

void Job::fail(Status status, const std::string& message) {
  if (status > outcome.scenario.status) {
    outcome.scenario.status = status;
    outcome.scenario.message = message;
  }
}

void Job::note(const std::string& text) {
  constexpr size_t most_notes = 100;
  if (outcome.scenario.notes.size() < most_notes) {
    add_once(outcome.scenario.notes, text);
  }
}

void Job::add_time_since(Instant start) {
  double& seconds = outcome.scenario.seconds;
  seconds = std::round(seconds * 1000 + to_ms(Clock::now() - start)) / 1000;
}

void Job::blame_for_missing_stills() {
  for (StillResult& still : outcome.stills) {
    if (still.verdict == StillVerdict::error && still.status == Status::pass) {
      still.status = sound() ? Status::broken : outcome.scenario.status;
    }
  }
}

bool Run::shares_network() const {
  return plan.fence.host_network || settings.fence == FenceKind::none;
}

bool Run::tests_outside_server(const ScenarioPlan& scenario) const {
  const Json& services = plan.stage.services;
  const auto is_mock = [](const Json& service) { return service.contains("mock"); };
  if (!shares_network() || !std::all_of(services.begin(), services.end(), is_mock)) {
    return false;
  }
  const std::string text =
      to_text({scenario.settings, scenario.steps, scenario.values, plan.stage.vars});
  return mentions(text, {R"("url":)", R"("step":"http")"}) && !mentions(text, {"file://"});
}

void Run::make_jobs() {
  for (size_t index = 0; index < results.plan.size(); ++index) {
    const ScenarioPlan& scenario = plan.scenarios.at(index);
    const PlannedScenario& planned = results.plan[index];
    Outcome outcome{.scenario = {.name = scenario.name, .finished = false}};
    if (takes_stills(planned)) {
      for (const StillPlan& still : scenario.stills) {
        outcome.stills.push_back({.name = still.name,
                                  .scenario = scenario.name,
                                  .golden = still.golden,
                                  .message = unreached_message});
      }
    }
    if (takes_metrics(planned)) {
      for (const MetricPlan& metric : scenario.metrics) {
        outcome.metrics.push_back(blank_metric(metric, scenario.name, baselines, plan.time_scale));
      }
    }
    jobs.push_back({scenario, planned, std::move(outcome)});
  }
}

void Run::take_base(BaseInfo base) {
  base.smallest_effect = plan.against.smallest_effect;
  base.comparisons = 0;
  for (const Job& job : jobs) {
    const PlannedScenario& planned = job.planned;
    if (planned.metrics_excluded.empty() &&
        (planned.excluded.empty() || planned.excluded == excluded_by_shard)) {
      base.comparisons += static_cast<int>(std::ranges::count_if(job.scenario.metrics, is_clocked));
    }
  }
  results.run.base = std::move(base);
}

void Run::close(Job& job) {
  job.blame_for_missing_stills();
  job.outcome.scenario.finished = true;
  journal->append(job.outcome);
  progress.scenario_ended(job.outcome.scenario, worst_status(job.outcome, results.run));
}

std::string Run::store(const fs::path& file, std::string_view bytes) const {
  write_file(folder / file, bytes);
  return file;
}

void Run::attach(const std::string& owner, const Attachment& attachment, Strings& files) const {
  add_once(files,
           store(fs::path("files") / owner / file_name_for(attachment.name), attachment.bytes));
}

void Run::add_problem(Status status, const std::string& message) {
  const std::string masked = secrets.mask(message);
  if (std::ranges::count(results.problems, masked, &Problem::message) == 0) {
    results.problems.push_back({status, masked});
  }
}

void Run::time_the_anchor() {
  results.run.segments.back().anchor_ms.push_back(time_anchor());
}

}  // namespace framegate
