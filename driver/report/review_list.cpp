#include "report/review_list.h"

#include <set>

#include "base/text.h"
#include "judge/baselines.h"
#include "report/wording.h"

namespace framegate {
namespace {

// Equal for the same change, wherever on its page it lies. Colours and distances say what happened
// by themselves; other kinds must also agree in element, size and count.
std::set<std::string> change_of(const StillResult& still) {
  if (still.verdict != StillVerdict::changed || still.regions.empty()) {
    return {};
  }
  std::set<std::string> change;
  for (const RegionResult& region : still.regions) {
    change.insert(region.kind == "recoloured" || region.kind == "moved"
                      ? region.description
                      : fmt::format("{}\n{}\n{}x{} {}", region.description, region.element,
                                    region.width, region.height, region.pixels));
  }
  return change;
}

class ReviewList {
 public:
  explicit ReviewList(const Results& results) : results_(results) {}

  void add(const Failure& failure) {
    if (failure.still != nullptr) {
      add(*failure.still);
    } else if (failure.metric != nullptr) {
      add(*failure.metric);
    } else {
      entries_.push_back({{"title", failure.title},
                          {"text", failure.text},
                          {"status", name_of(failure.status)},
                          {"files", failure.files}});
    }
  }

  void add(const StillResult& still) {
    size_t entry = entries_.size();
    if (const auto change = change_of(still); !change.empty()) {
      entry = groups_.try_emplace({still.status, change}, entry).first->second;
    }
    entries_[entry]["stills"].push_back(&still - results_.stills.data());
  }

  void add(const MetricResult& metric) {
    entries_.push_back({{"metric", &metric - results_.metrics.data()}});
  }

  Json take() { return std::move(entries_); }

 private:
  const Results& results_;
  Json entries_ = Json::array();
  std::map<std::pair<Status, std::set<std::string>>, size_t> groups_;
};

}  // namespace

Json review_list(const Results& results) {
  ReviewList list(results);
  for (const Failure& failure : failures(results)) {
    list.add(failure);
  }
  for (const StillResult& still : results.stills) {
    if (still.status == Status::pass && still.verdict != StillVerdict::same) {
      list.add(still);
    }
  }
  return list.take();
}

Json approvals(const Results& results) {
  Json list = Json::array();
  if (results.run.options.smoke) {
    return list;
  }
  // --only takes a glob, and scenarios' names too.
  std::set<std::string> scenarios;
  for (const PlannedScenario& scenario : results.plan) {
    scenarios.insert({scenario.name, scenario.family});
  }
  const auto add = [&](const std::string& name) {
    const bool plain =
        !scenarios.contains(name) && !name.starts_with('-') && shell_quote(name) == name;
    list.push_back(Json::array({name, (plain ? "--only " : "--exactly=") + shell_quote(name)}));
  };
  for (const StillResult& still : results.stills) {
    if (!still.candidate.empty()) {
      add(still.name);
    }
  }
  for (const MetricResult* metric : recordable_metrics(results)) {
    if (wants_baseline(*metric)) {
      add(metric->name);
    }
  }
  return list;
}

}  // namespace framegate
