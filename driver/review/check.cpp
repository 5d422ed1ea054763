#include "review/check.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/encoding.h"
#include "base/text.h"
#include "judge/conclude.h"
#include "judge/selection.h"
#include "results/codec.h"

namespace framegate {
namespace {

class Checker {
 public:
  explicit Checker(const Results& results) : results_(results) {}

  Strings check() {
    check_run();
    check_plan();
    check_coverage();
    for (const ScenarioResult& scenario : results_.scenarios) {
      check_scenario(scenario);
    }
    for (const StillResult& still : results_.stills) {
      check_still(still);
    }
    for (const MetricResult& metric : results_.metrics) {
      check_metric(metric);
    }
    for (const TurnResult& turn : results_.turns) {
      expect(ran_.contains(turn.scenario), "turn " + turn.label, "its scenario has no result");
    }
    for (const std::string& file : files_of(results_)) {
      expect(stays_inside(file), "file " + file, "it leads outside the run folder");
    }
    for (const Orphan& orphan : results_.orphans) {
      expect(stays_inside(orphan.golden), "orphan " + orphan.golden,
             "it leads outside the goldens");
    }
    check_conclusions();
    return found_;
  }

 private:
  void expect(bool holds, const std::string& subject, std::string_view otherwise) {
    if (!holds) {
      found_.push_back(fmt::format("{}: {}", subject, otherwise));
    }
  }

  void check_run() {
    const RunInfo& run = results_.run;
    const RunOptions& options = run.options;
    expect(!run.id.empty() && !run.tool.empty(), "run", "it lacks its id or framegate's version");
    expect(!run.suite_hash.empty() || !results_.problems.empty(), "run", "it has no suite hash");
    expect(!run.segments.empty(), "run", "it has no segment");
    expect(run.kind == RunKind::calibration ? run.base.has_value() : run.kind == kind_of(options),
           "run", "its kind is not the one that its options give");
    expect(!options.shard ||
               (options.shard->index >= 1 && options.shard->index <= options.shard->count),
           "run", "there is no such shard");
    expect(!results_.plan.empty() || !results_.problems.empty(), "plan", "it has no scenario");
    for (const Problem& problem : results_.problems) {
      expect(problem.status != Status::pass, "problem", "a problem cannot pass");
    }
  }

  void check_plan() {
    const RunOptions& options = results_.run.options;
    const std::map<std::string, bool> reasons = {{"", true},
                                                 {excluded_by_only, !options.only.empty()},
                                                 {excluded_by_kind, !options.kind.empty()},
                                                 {excluded_by_shard, options.shard.has_value()},
                                                 {excluded_by_smoke, options.smoke}};
    std::set<std::string> names;
    for (const PlannedScenario& planned : results_.plan) {
      const std::string subject = "planned scenario " + planned.name;
      expect(names.insert(planned.name).second, subject, "duplicate name");
      expect(planned.samples >= 1, subject, "it plans no sample");
      for (const std::string& reason :
           {planned.excluded, planned.stills_excluded, planned.metrics_excluded}) {
        expect(reasons.contains(reason) && reasons.at(reason), subject,
               "excluded by '" + reason + "', which the run was not given");
      }
      samples_[planned.name] = planned.samples;
    }
  }

  // `owed` maps each name that the plan promises a result for to its scenario.
  template <typename Part, typename Owner>
  void match(const char* noun, Labels owed, const std::vector<Part>& parts, Owner owner) {
    std::set<std::string> seen;
    for (const Part& part : parts) {
      const std::string subject = fmt::format("{} {}", noun, part.name);
      const auto promised = owed.find(part.name);
      if (!seen.insert(part.name).second) {
        expect(false, subject, "duplicate name");
      } else if (promised == owed.end()) {
        expect(false, subject, "dangling: the plan does not run it");
      } else {
        expect(promised->second == part.*owner, subject,
               fmt::format("dangling: its scenario is {}, not {}", promised->second, part.*owner));
        owed.erase(promised);
      }
    }
    for (const auto& [name, scenario] : owed) {
      expect(false, fmt::format("{} {}", noun, name),
             "gap: it is planned, and missing from the results");
    }
  }

  void check_coverage() {
    Labels scenarios;
    Labels stills;
    Labels metrics;
    for (const PlannedScenario& planned : results_.plan) {
      if (planned.excluded.empty()) {
        scenarios[planned.name] = planned.name;
      }
      for (const std::string& name : takes_stills(planned) ? planned.stills : Strings()) {
        expect(stills.emplace(name, planned.name).second, "planned still " + name,
               "duplicate name");
      }
      for (const std::string& name : takes_metrics(planned) ? planned.metrics : Strings()) {
        expect(metrics.emplace(name, planned.name).second, "planned metric " + name,
               "duplicate name");
      }
    }
    match("scenario", scenarios, results_.scenarios, &ScenarioResult::name);
    match("still", stills, results_.stills, &StillResult::scenario);
    match("metric", metrics, results_.metrics, &MetricResult::scenario);
    metrics_ = std::move(metrics);
  }

  void check_scenario(const ScenarioResult& scenario) {
    const std::string subject = "scenario " + scenario.name;
    ran_[scenario.name] = &scenario;
    expect(scenario.finished, subject, "gap: it never ended");
    expect((scenario.status == Status::pass) == scenario.message.empty(), subject,
           "its status and its message disagree");
    expect(scenario.seconds >= 0 && scenario.passes >= 0, subject, "a figure is negative");
  }

  void check_still(const StillResult& still) {
    const std::string subject = "still " + still.name;
    expect(stays_inside(still.golden), subject, "its golden leads outside the goldens");
    expect(still.pixels >= 0, subject, "its count of pixels is negative");
    expect(still.verdict == StillVerdict::error || still.verdict == StillVerdict::unsettled ||
               !still.capture_hash.empty(),
           subject, "it has a verdict and no capture");
    if (still.verdict == StillVerdict::same) {
      expect(still.regions.empty() && still.actual.empty() && still.candidate.empty() &&
                 still.pixels == 0,
             subject, "its verdict is 'same', and it shows a difference");
    } else if (still.verdict == StillVerdict::changed || still.verdict == StillVerdict::drifted) {
      expect(
          !still.expected.empty() && !still.actual.empty(), subject,
          fmt::format("its verdict is '{}', and it shows no difference", name_of(still.verdict)));
    }
    expect(still.verdict != StillVerdict::drifted || results_.run.base, subject,
           "only a run against a base can find drift");
  }

  void check_metric(const MetricResult& metric) {
    const std::string subject = "metric " + metric.name;
    const auto scenario = ran_.find(metric.scenario);
    const bool whole = scenario != ran_.end() && scenario->second->status == Status::pass;
    expect(std::ranges::all_of(metric.samples, [](double sample) { return sample >= 0; }), subject,
           "a sample is negative");
    for (const std::string& operand : metric.ratio_of) {
      expect(metrics_.contains(operand), subject, "dangling: it divides unknown metric " + operand);
    }
    const BudgetRule& rule = metric.rule;
    for (const auto& figure :
         {rule.limit, rule.reference, rule.headroom, rule.tolerance, rule.baseline, rule.margin}) {
      expect(figure.value_or(0) >= 0, subject, "a figure of its budget is negative");
    }
    if (!whole || !metric.ratio_of.empty()) {
      return;
    }
    // A time limit may end a paired scenario early.
    const int due =
        std::max(scenario->second->passes, results_.run.base ? 1 : samples_[metric.scenario]);
    expect(std::ssize(metric.samples) >= due, subject,
           fmt::format("gap: it has {} of {} samples", metric.samples.size(), due));
    expect(!metric.value || metric.paired.has_value() == (results_.run.base && metric.timed()),
           subject, "a time is paired exactly when its run has a base");
    if (metric.paired && !metric.paired->blocks.empty()) {
      std::vector<double> head;
      for (const Block& block : metric.paired->blocks) {
        head.insert(head.end(), block.head.begin(), block.head.end());
      }
      expect(head == metric.samples, subject, "its blocks do not hold its samples");
    }
  }

  // Judges everything again, and names each field that comes out otherwise.
  void check_conclusions() {
    Results again = results_;
    for (MetricResult& metric : again.metrics) {
      const Strings stats = {"mean", "median", "p90", "p95", "max"};
      if (std::ranges::count(stats, metric.stat) == 0) {
        expect(false, "metric " + metric.name, "unknown stat '" + metric.stat + "'");
        metric.stat = stats[0];
      }
    }
    conclude(again);
    const Json stated = encode(results_);
    const Json derived = encode(again);
    for (const auto& [list, noun] : {std::pair("stills", "still"), {"metrics", "metric"}}) {
      std::map<std::string, const Json*> by_name;
      for (const Json& part : derived.at(list)) {
        by_name[part.at("name")] = &part;
      }
      for (const Json& part : stated.at(list)) {
        const std::string name = part.at("name");
        compare(fmt::format("{} {}", noun, name), "", part, *by_name[name]);
      }
    }
    compare("run", "verdict", stated.at("verdict"), derived.at("verdict"));
  }

  void compare(const std::string& subject, const std::string& field, const Json& stated,
               const Json& derived) {
    if (stated.is_object() && derived.is_object()) {
      Json keys = derived;
      keys.update(stated);
      keys.erase("message");
      for (const auto& item : keys.items()) {
        compare(subject, field.empty() ? item.key() : field + "." + item.key(),
                stated.value(item.key(), Json()), derived.value(item.key(), Json()));
      }
      return;
    }
    // Another machine's mathematics library may round the last digits otherwise.
    const bool near =
        stated.is_number() && derived.is_number() &&
        std::abs(stated.get<double>() - derived.get<double>()) <=
            std::abs(derived.get<double>()) * (field.starts_with("paired") ? 1e-5 : 1e-9);
    expect(near || stated == derived, subject,
           fmt::format("{} is {}, but the evidence gives {}", field, shorten(to_text(stated), 60),
                       shorten(to_text(derived), 60)));
  }

  const Results& results_;
  std::map<std::string, int> samples_;  // planned, of each scenario
  std::map<std::string, const ScenarioResult*> ran_;
  Labels metrics_;
  Strings found_;
};

}  // namespace

Strings inconsistencies(const Results& results) {
  return Checker(results).check();
}

Strings damaged_files(const RunFolder& run) {
  Labels hashes;
  for (const StillResult& still : run.results.stills) {
    hashes[still.candidate] = still.candidate_hash;
  }
  Strings found;
  for (const std::string& file : files_of(run.results)) {
    try {
      const fs::path path = path_inside(run.path, file);
      if (hashes.contains(file) && sha256(read_file(path)) != hashes[file]) {
        found.push_back(fmt::format("file {}: it is not the candidate that the run wrote", file));
      }
    } catch (const BadInput& unusable) {
      found.emplace_back(unusable.what());
    }
  }
  return found;
}

RunFolder read_checked_run(const fs::path& place) {
  RunFolder run = read_run(place);
  if (const Strings found = inconsistencies(run.results); !found.empty()) {
    throw BadInput("{} does not hold whole and sound results:\n{}", place.string(),
                   indent(shorten(join(found, "\n"), 4000)));
  }
  return run;
}

}  // namespace framegate
