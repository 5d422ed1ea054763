#include "report/trends.h"

#include <algorithm>

#include "judge/golden.h"
#include "report/wording.h"

namespace framegate {
namespace {

std::string describe(const Machine& machine) {
  constexpr double gibibyte = 1 << 30;
  return fmt::format("{}, {} cores, {:.0f} GiB", machine.cpu, machine.cores,
                     static_cast<double>(machine.memory_bytes) / gibibyte);
}

Json encode(const TrendRun& run, const TrendRun* before) {
  const RunInfo& info = run.results->run;
  return {{"id", info.id},
          {"started", start_of(info)},
          {"commit", info.commit},
          {"verdict", name_of(run.results->verdict)},
          {"headline", headline(*run.results)},
          {"report", run.report.string()},
          {"moved", before != nullptr ? what_moved(before->results->run, info) : Strings()}};
}

Json point_of(const MetricResult& metric, size_t run) {
  const Summary summary = metric.summary.value_or(Summary());
  return {
      {"run", run},         {"value", metric.value},   {"min", summary.min},
      {"max", summary.max}, {"budget", metric.budget}, {"failed", metric.status != Status::pass}};
}

}  // namespace

std::string start_of(const RunInfo& run) {
  const auto first = std::ranges::min_element(run.segments, {}, &Segment::started);
  return first == run.segments.end() ? "" : first->started;
}

Strings what_moved(const RunInfo& before, const RunInfo& after) {
  Strings moved = renderer_changes(before.renderer, after.renderer);
  const auto compare = [&](const char* what, const std::string& then, const std::string& now) {
    if (then != now) {
      moved.push_back(fmt::format("{} {} is now {}", what, then, now));
    }
  };
  compare("machine", describe(before.machine), describe(after.machine));
  compare("kernel", before.machine.kernel, after.machine.kernel);
  compare("framegate", before.tool, after.tool);
  if (before.suite_hash != after.suite_hash) {
    moved.emplace_back("the suite changed");
  }
  if (before.options.vars != after.options.vars || before.options.smoke != after.options.smoke) {
    moved.emplace_back("--var or --smoke changed the workload");
  }
  return moved;
}

Json trends(const std::vector<TrendRun>& history) {
  Json runs = Json::array();
  Json series = Json::array();
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (size_t index = 0; index < history.size(); ++index) {
    runs.push_back(encode(history[index], index > 0 ? &history[index - 1] : nullptr));
    for (const MetricResult& metric : history[index].results->metrics) {
      if (!metric.value) {
        continue;
      }
      const auto [place, added] = places.try_emplace({metric.name, metric.unit}, series.size());
      if (added) {
        series.push_back({{"name", metric.name},
                          {"unit", metric.unit},
                          {"deterministic", metric.deterministic}});
      }
      series[place->second]["points"].push_back(point_of(metric, index));
    }
  }
  return {{"runs", std::move(runs)}, {"series", std::move(series)}};
}

Strings disagreements(const std::vector<RunFolder>& runs) {
  struct Seen {
    const RunFolder* run;
    std::optional<double> value;
  };
  std::map<Strings, Seen> firsts;
  Strings found;
  for (const RunFolder& run : runs) {
    const RunInfo& info = run.results.run;
    for (const MetricResult& metric : run.results.metrics) {
      const Strings key{info.commit, info.suite_hash, metric.name};
      const Seen& first = firsts.try_emplace(key, Seen{&run, metric.value}).first->second;
      if (metric.deterministic && first.value != metric.value) {
        found.push_back(fmt::format("{} at commit {} is {} in {}, and {} in {}", metric.name,
                                    info.commit, figure(first.value, metric.unit),
                                    first.run->path.string(), figure(metric.value, metric.unit),
                                    run.path.string()));
      }
    }
  }
  return found;
}

}  // namespace framegate
