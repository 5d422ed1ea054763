#include "judge/selection.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace framegate {
namespace {

bool matches(const ScenarioPlan& scenario, const std::string& pattern) {
  // A matrix name such as "settings [dark]" reads as a glob that does not match itself.
  return pattern == scenario.name || glob_matches(pattern, scenario.name) ||
         glob_matches(pattern, scenario.family);
}

void refuse_idle_patterns(const Plan& plan, const Strings& patterns) {
  for (const std::string& pattern : patterns) {
    Strings names;
    for (const ScenarioPlan& scenario : plan.scenarios) {
      names.push_back(scenario.family);
    }
    if (std::ranges::none_of(plan.scenarios,
                             [&](const ScenarioPlan& one) { return matches(one, pattern); })) {
      throw BadInput("--only {} matches no scenario of {}.{}", shell_quote(pattern),
                     plan.file.string(), suggestion(pattern, names));
    }
  }
}

// Pairs of scenarios where the first has a ratio of a metric of the second.
std::vector<std::pair<size_t, size_t>> ratio_links(const Plan& plan) {
  std::map<std::string, size_t> owners;
  for (size_t index = 0; index < plan.scenarios.size(); ++index) {
    for (const MetricPlan& metric : plan.scenarios[index].metrics) {
      owners[metric.name] = index;
    }
  }
  std::vector<std::pair<size_t, size_t>> links;
  for (size_t index = 0; index < plan.scenarios.size(); ++index) {
    for (const MetricPlan& metric : plan.scenarios[index].metrics) {
      for (const std::string& operand : metric.ratio) {
        if (owners.contains(operand)) {
          links.emplace_back(index, owners[operand]);
        }
      }
    }
  }
  return links;
}

PlannedScenario select_one(const ScenarioPlan& scenario, const RunOptions& options) {
  PlannedScenario planned{
      .name = scenario.name, .family = scenario.family, .fixture = scenario.fixture};
  for (const StillPlan& still : scenario.stills) {
    planned.stills.push_back(still.name);
  }
  for (const MetricPlan& metric : scenario.metrics) {
    planned.metrics.push_back(metric.name);
  }
  planned.stills_excluded = options.kind == "timings" ? excluded_by_kind : "";
  planned.metrics_excluded = options.kind == "stills" ? excluded_by_kind : "";
  if (takes_metrics(planned) && !scenario.fixture && !options.smoke) {
    planned.samples = options.samples.value_or(scenario.samples);
  }
  const auto chosen = [&](const std::string& pattern) { return matches(scenario, pattern); };
  if (!options.only.empty() && std::ranges::none_of(options.only, chosen)) {
    planned.excluded = excluded_by_only;
  } else if (!options.kind.empty() && !takes_stills(planned) && !takes_metrics(planned)) {
    planned.excluded = excluded_by_kind;
  }
  return planned;
}

void add_operands(std::vector<PlannedScenario>& selection, const Plan& plan) {
  const auto links = ratio_links(plan);
  for (bool added = true; added;) {
    added = false;
    for (const auto& [divider, operand] : links) {
      if (takes_metrics(selection[divider]) && !selection[operand].excluded.empty()) {
        selection[operand].stills_excluded = std::exchange(selection[operand].excluded, "");
        added = true;
      }
    }
  }
}

// They run for the state that they leave, and what they would observe stays out.
void add_fixtures(std::vector<PlannedScenario>& selection) {
  bool needed = false;
  for (auto planned = selection.rbegin(); planned != selection.rend(); ++planned) {
    if (planned->excluded.empty()) {
      needed = true;
    } else if (planned->fixture && needed) {
      planned->stills_excluded = planned->metrics_excluded = std::exchange(planned->excluded, "");
    }
  }
}

}  // namespace

std::vector<PlannedScenario> select_scenarios(const Plan& plan, const RunOptions& options) {
  refuse_idle_patterns(plan, options.only);
  std::vector<PlannedScenario> selection;
  selection.reserve(plan.scenarios.size());
  for (const ScenarioPlan& scenario : plan.scenarios) {
    selection.push_back(select_one(scenario, options));
  }
  if (std::ranges::none_of(selection, &std::string::empty, &PlannedScenario::excluded)) {
    throw BadInput("{} has no scenario{}", plan.file.string(),
                   options.kind.empty() ? "" : " with " + options.kind + " to run");
  }
  add_operands(selection, plan);
  add_fixtures(selection);
  return selection;
}

void keep_shard(std::vector<PlannedScenario>& selection, const Plan& plan, Shard shard) {
  // Scenarios that a ratio joins move as one, under the first of them.
  std::vector<size_t> leaders(selection.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  for (const auto& [divider, operand] : ratio_links(plan)) {
    const auto [first, later] = std::pair<size_t, size_t>(  //
        std::minmax(leaders[divider], leaders[operand]));
    std::ranges::replace(leaders, later, first);
  }
  std::vector<size_t> loads(shard.count);
  std::map<size_t, size_t> homes;
  for (size_t index = 0; index < selection.size(); ++index) {
    PlannedScenario& planned = selection[index];
    if (planned.excluded.empty()) {
      const size_t lightest = std::ranges::min_element(loads) - loads.begin();
      const size_t home = homes.emplace(leaders[index], lightest).first->second;
      loads[home] += (plan.scenarios[index].steps.size() + 1) * planned.samples;
      planned.excluded = std::cmp_equal(home + 1, shard.index) ? "" : excluded_by_shard;
    }
  }
}

void exclude_shrunken_stills(std::vector<PlannedScenario>& selection, const Plan& smoke,
                             const Plan& full) {
  bool state_shrunken = smoke.scenarios.size() != full.scenarios.size();
  for (size_t index = 0; index < selection.size(); ++index) {
    const ScenarioPlan& small = smoke.scenarios[index];
    if (state_shrunken || small.values != full.scenarios[index].values) {
      selection[index].stills_excluded = excluded_by_smoke;
      state_shrunken |= small.fixture;
    }
  }
}

bool is_clocked(const MetricPlan& metric) {
  return metric.timed() && metric.ratio.empty();
}

bool is_timed(const ScenarioPlan& scenario, const PlannedScenario& planned) {
  return takes_metrics(planned) && std::ranges::any_of(scenario.metrics, is_clocked);
}

bool takes_stills(const PlannedScenario& planned) {
  return planned.excluded.empty() && planned.stills_excluded.empty() && !planned.stills.empty();
}

bool takes_metrics(const PlannedScenario& planned) {
  return planned.excluded.empty() && planned.metrics_excluded.empty() && !planned.metrics.empty();
}

}  // namespace framegate
