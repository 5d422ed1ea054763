#include "review/approve.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <set>

#include "base/descriptor.h"
#include "base/encoding.h"
#include "base/text.h"
#include "judge/baselines.h"
#include "judge/conclude.h"
#include "judge/golden.h"
#include "review/approve_inputs.h"

namespace framegate {
namespace {

// Works out every change before it makes the first.
class Approver {
 public:
  Approver(const Approval& approval, Plan plan) : approval_(approval), plan_(std::move(plan)) {
    for (const ScenarioPlan& scenario : plan_.scenarios) {
      families_[scenario.name] = scenario.family;
      for (const StillPlan& still : scenario.stills) {
        goldens_[still.name] = still.golden;
      }
      for (const MetricPlan& metric : scenario.metrics) {
        measures_[metric.name] = metric.stat + " in " + metric.unit;
      }
    }
  }

  void take_goldens(const RunFolder& run) {
    const std::set<std::string> spoiled = after_failed_fixture(run.results);
    const std::set<std::string> disputed = disputed_goldens(run.results);
    for (const StillResult& still : run.results.stills) {
      if (!is_chosen(still.name, still.scenario) || still.verdict == StillVerdict::same) {
        continue;
      }
      if (still.verdict == StillVerdict::unsettled) {
        refuse(still.name, "it is unsettled, so no picture of it can be a golden");
      } else if (still.verdict == StillVerdict::error && still.candidate.empty()) {
        lines_.push_back(fmt::format("left {}: {}", still.name, still.message));
      } else if (spoiled.contains(still.scenario)) {
        refuse(still.name, "a fixture before it failed");
      } else if (disputed.contains(still.golden)) {
        refuse(still.name, "the stills that share " + still.golden + " do not look alike");
      } else {
        take_golden(run.path, still);
      }
    }
  }

  void take_budgets(const std::vector<RunFolder>& runs) {
    std::vector<Recording> recordings;
    for (const RunFolder& run : runs) {
      const std::set<std::string> spoiled = after_failed_fixture(run.results);
      for (const MetricResult* metric : recordable_metrics(run.results)) {
        if (!is_chosen(metric->name, metric->scenario)) {
          continue;
        }
        const auto measure = measures_.find(metric->name);
        if (measure == measures_.end()) {
          refuse(metric->name, "the suite has no such metric");
        } else if (measure->second != metric->stat + " in " + metric->unit) {
          refuse(metric->name,
                 "the suite now takes its " + measure->second + ", and the run did not");
        } else if (spoiled.contains(metric->scenario)) {
          refuse(metric->name, "a fixture before it failed");
        }
        recordings.push_back({&run.results.run, metric});
        lines_.push_back(
            fmt::format("recorded {} from {} samples", metric->name, metric->samples.size()));
      }
    }
    if (!recordings.empty()) {
      const std::string text = read_baselines_text(plan_.budgets);
      parse_baselines(text, plan_.budgets);
      writes_[plan_.budgets] = record_baselines(text, recordings);
    }
  }

  void take_orphans(const Results& results) {
    if (results.run.kind != RunKind::full || !knows_every_golden(results.run.options) ||
        results.verdict == RunVerdict::broken) {
      throw BadInput(
          "--prune needs a full run, not a filtered, sharded or broken one, and no --var");
    }
    std::set<fs::path> used;
    for (const auto& [name, golden] : goldens_) {
      used.insert(fs::weakly_canonical(plan_.goldens / golden));
    }
    const fs::path folder = fs::weakly_canonical(plan_.goldens);
    for (const auto& [golden, hash] : results.orphans) {
      const fs::path file = fs::weakly_canonical(folder / golden);
      if (!stays_inside(golden) || !stays_inside(file.lexically_relative(folder)) ||
          (file.extension() != ".png" && !is_screen(golden))) {
        refuse(golden, "it is no golden of this suite");
      } else if (!is_chosen(fs::path(golden).replace_extension(), "") ||
                 !fs::is_regular_file(file)) {
        continue;
      } else if (used.contains(file) || sha256(read_file(file)) != hash) {
        lines_.push_back(
            fmt::format("left {}: it is no longer the orphan that the run saw", golden));
      } else {
        removals_.push_back(file);
        lines_.push_back("removed " + golden);
      }
    }
  }

  Strings apply() {
    for (const std::string& pattern : approval_.only) {
      if (!matched_.contains(pattern)) {
        refuse("--only " + pattern, "it matches nothing in the run");
      }
    }
    for (const std::string& name : approval_.exactly) {
      if (!matched_.contains(name)) {
        refuse("--exactly " + name, "the run has no still or metric of that name");
      }
    }
    if (!refusals_.empty()) {
      throw BadInput("nothing was approved:\n{}\nRun again, or pick the others with --only.",
                     indent(join(refusals_, "\n")));
    }
    for (const auto& [file, bytes] : writes_) {
      write_file(file, bytes);
    }
    for (const fs::path& file : removals_) {
      fs::remove(file);
    }
    return lines_.empty() ? Strings{"Nothing to approve."} : lines_;
  }

 private:
  // What they saw is the app in a state that nobody meant.
  static std::set<std::string> after_failed_fixture(const Results& results) {
    std::set<std::string> failed;
    for (const ScenarioResult& scenario : results.scenarios) {
      if (scenario.status != Status::pass && scenario.finished) {
        failed.insert(scenario.name);
      }
    }
    std::set<std::string> after;
    bool spoiled = false;
    for (const PlannedScenario& scenario : results.plan) {
      if (spoiled) {
        after.insert(scenario.name);
      }
      spoiled |= scenario.fixture && failed.contains(scenario.name);
    }
    return after;
  }

  bool is_chosen(const std::string& name, const std::string& scenario) {
    bool chosen = approval_.only.empty() && approval_.exactly.empty();
    if (std::ranges::find(approval_.exactly, name) != approval_.exactly.end()) {
      matched_.insert(name);
      chosen = true;
    }
    for (const std::string& pattern : approval_.only) {
      for (const std::string& text : {name, scenario, families_[scenario]}) {
        if (!text.empty() && (pattern == text || glob_matches(pattern, text))) {
          matched_.insert(pattern);
          chosen = true;
        }
      }
    }
    return chosen;
  }

  void take_golden(const fs::path& folder, const StillResult& still) {
    if (!goldens_.contains(still.name) || goldens_[still.name] != still.golden) {
      refuse(still.name, plan_.file.string() + " has no such still");
      return;
    }
    const fs::path file = plan_.goldens / still.golden;
    try {
      std::string bytes = read_inside(folder, still.candidate);
      require_sound(still.golden, bytes);
      const std::string present = fs::exists(file) ? sha256(read_file(file)) : "";
      if (sha256(bytes) != still.candidate_hash) {
        refuse(still.name, "its candidate is not the file that the run wrote");
      } else if (present == still.candidate_hash) {
        lines_.push_back(fmt::format("left {}: it is approved already", still.golden));
      } else if (present != still.golden_hash) {
        refuse(still.name, "its golden has changed since the run");
      } else if (writes_.emplace(file, std::move(bytes)).second) {
        lines_.push_back((present.empty() ? "added " : "updated ") + still.golden);
      }
    } catch (const BadInput& unsound) {
      refuse(still.name, unsound.what());
    }
  }

  void refuse(const std::string& name, const std::string& why) {
    refusals_.push_back(name + ": " + why);
  }

  const Approval& approval_;
  Plan plan_;
  Labels families_;  // of scenarios
  Labels goldens_;   // of stills
  Labels measures_;  // of metrics
  std::set<std::string> matched_;
  std::map<fs::path, std::string> writes_;
  std::vector<fs::path> removals_;
  Strings refusals_;
  Strings lines_;
};

}  // namespace

Strings approve(const Approval& approval, const Language& language) {
  if (approval.runs.size() > 1 && !approval.budgets) {
    throw BadInput("several runs only serve to pool their samples: add --budgets, or name one");
  }
  const std::vector<RunFolder> runs = read_runs(approval);
  const RunFolder& last = runs.back();
  Plan plan = plan_for(approval, last, language);

  // Two at once would each merge into the baselines as they were before the other.
  const Descriptor lock(::open(plan.file.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  ::flock(lock.get(), LOCK_EX);

  Approver approver(approval, std::move(plan));
  approver.take_goldens(last);
  if (approval.budgets) {
    approver.take_budgets(runs);
  }
  if (approval.prune) {
    approver.take_orphans(last.results);
  }
  return approver.apply();
}

}  // namespace framegate
