#include "results/results.h"

#include <algorithm>
#include <iterator>

#include "results/fields.h"

namespace framegate {
namespace {

template <typename Enum>
std::string_view spelling(Enum value) {
  return spellings(value).at(static_cast<size_t>(value));
}

}  // namespace

std::string_view name_of(Status status) {
  return spelling(status);
}

std::string_view name_of(RunVerdict verdict) {
  return spelling(verdict);
}

std::string_view name_of(RunKind kind) {
  return spelling(kind);
}

std::string_view name_of(StillVerdict verdict) {
  return spelling(verdict);
}

std::string_view name_of(MetricVerdict verdict) {
  return spelling(verdict);
}

std::string_view name_of(PairedVerdict verdict) {
  return spelling(verdict);
}

void add_outcome(Results& results, Outcome outcome) {
  results.scenarios.push_back(std::move(outcome.scenario));
  std::ranges::move(outcome.stills, std::back_inserter(results.stills));
  std::ranges::move(outcome.metrics, std::back_inserter(results.metrics));
  std::ranges::move(outcome.turns, std::back_inserter(results.turns));
}

Strings files_of(const Results& results) {
  Strings files = results.files;
  for (const ScenarioResult& scenario : results.scenarios) {
    files.insert(files.end(), scenario.files.begin(), scenario.files.end());
  }
  for (const StillResult& still : results.stills) {
    files.insert(files.end(), {still.expected, still.actual, still.diff, still.candidate});
  }
  std::erase(files, "");
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

}  // namespace framegate
