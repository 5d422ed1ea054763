#include "report/wording.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/json.h"
#include "base/text.h"
#include "judge/golden.h"

namespace framegate {
namespace {

std::string number(double value) {
  if (value != std::round(value) && std::abs(value) < 1000) {
    return std::abs(value) < 1 ? fmt::format("{:.3g}", value)
                               : fmt::format("{:.{}f}", value, std::abs(value) < 10 ? 2 : 1);
  }
  std::string digits = fmt::format("{:.0f}", std::abs(value));
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) {
    digits.insert(at, ",");
  }
  return (value < 0 ? "-" : "") + digits;
}

std::string percent(double fraction) {
  return fmt::format("{:.{}f}%", fraction * 100, std::abs(fraction) < 0.05 ? 1 : 0);
}

template <typename Part>
std::string tally(const std::vector<Part>& parts, const char* noun) {
  std::map<decltype(Part::verdict), int> counts;
  for (const Part& part : parts) {
    ++counts[part.verdict];
  }
  Strings phrases;
  for (const auto& [verdict, count] : counts) {
    phrases.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return fmt::format("{}: {}", noun, join(phrases, ", "));
}

std::string time_breakdown(const MetricResult& metric) {
  Strings phrases;
  for (const auto& [part, ms] : metric.parts) {
    phrases.push_back(fmt::format("{} {}", part, figure(ms, "ms")));
    if (metric.paired && metric.paired->base_parts.contains(part)) {
      phrases.back() += fmt::format(" ({:+.1f})", ms - metric.paired->base_parts.at(part));
    }
  }
  return join(phrases, ", ");
}

Strings metric_row(const MetricResult& metric) {
  const auto in_unit = [&](double value) { return figure(value, metric.unit); };
  const Summary summary = metric.summary.value_or(Summary());
  const bool spread = summary.count > 1;
  const bool tails = spread && (summary.count >= 20 || metric.stat != "mean");
  const bool noise = metric.noise.has_value();
  return {metric.name,
          std::to_string(metric.samples.size()),
          figure(metric.value, metric.unit) + (metric.stat == "mean" ? "" : " " + metric.stat),
          spread ? number(summary.min) + " to " + number(summary.max) : "",
          spread ? number(summary.stddev) : "",
          tails ? number(summary.p50) : "",
          tails ? number(summary.p90) : "",
          tails ? number(summary.p95) : "",
          metric.budget ? (metric.higher_is_better ? ">= " : "") + in_unit(*metric.budget) : "-",
          metric.paired ? describe_paired(metric) : "",
          noise ? percent(metric.noise->floor) : "",
          noise ? percent(metric.noise->detectable) : "",
          std::string(name_of(metric.verdict))};
}

}  // namespace

std::string figure(std::optional<double> value, const std::string& unit) {
  static const Labels suffixes = {
      {"ms", " ms"}, {"bytes", " B"}, {"per_second", "/s"}, {"ratio", "x"}};
  return value ? number(*value) + (suffixes.contains(unit) ? suffixes.at(unit) : "") : "-";
}

std::string describe_paired(const MetricResult& metric) {
  if (!metric.paired || !metric.paired->ratio) {
    return "new";
  }
  const Paired& paired = *metric.paired;
  const double change = paired.ratio.value_or(1) - 1;
  double low = paired.low.value_or(1) - 1;
  double high = paired.high.value_or(1) - 1;
  if (paired.verdict == PairedVerdict::same || paired.verdict == PairedVerdict::unsure) {
    return fmt::format("{} ({} to {})", name_of(paired.verdict), percent(low),
                       high > 100 ? "any" : percent(high));
  }
  if (change < 0) {
    low = -std::exchange(high, -low);
  }
  return fmt::format("{} {} ({} to {})", percent(std::abs(change)), name_of(paired.verdict),
                     percent(low), percent(high));
}

std::string headline(const Results& results) {
  const auto failed = std::ranges::count_if(
      results.scenarios, [](const ScenarioResult& one) { return one.status != Status::pass; });
  Strings parts = {fmt::format("scenarios: {}{}", results.scenarios.size(),
                               failed > 0 ? fmt::format(", {} failed", failed) : "")};
  if (!results.stills.empty()) {
    parts.push_back(tally(results.stills, "stills"));
  }
  if (!results.metrics.empty()) {
    parts.push_back(tally(results.metrics, "metrics"));
  }
  const bool excused = results.run.options.advisory && results.verdict == RunVerdict::regression;
  return fmt::format("{}{} ({})", name_of(results.verdict), excused ? ", advisory" : "",
                     join(parts, "; "));
}

Strings renderer_notices(const Results& results) {
  std::set<std::string> notices;
  const auto compare = [&](const char* what, const Labels& then) {
    if (const Strings changes = renderer_changes(then, results.run.renderer); !changes.empty()) {
      notices.insert(fmt::format("The renderer is not the one that made the {}: {}.", what,
                                 join(changes, "; ")));
    }
  };
  for (const StillResult& still : results.stills) {
    compare("goldens", still.golden_renderer);
  }
  for (const MetricResult& metric : results.metrics) {
    if (metric.verdict == MetricVerdict::over && !metric.paired) {
      compare("baselines", metric.rule.renderer);
    }
  }
  return {notices.begin(), notices.end()};
}

std::string details(const StillResult& still) {
  constexpr size_t most_regions = 5;
  std::string text = still.message;
  for (size_t index = 0; index < std::min(still.regions.size(), most_regions); ++index) {
    const RegionResult& region = still.regions[index];
    text += is_screen(still.golden)
                ? "\n" + region.description
                : fmt::format("\n{}{}{} at {},{} ({}x{})", region.element,
                              region.element.empty() ? "" : ": ", region.description, region.x,
                              region.y, region.width, region.height);
  }
  if (still.regions.size() > most_regions) {
    text += fmt::format("\nand {} more regions", still.regions.size() - most_regions);
  }
  return text;
}

std::string details(const MetricResult& metric) {
  if (!metric.value) {
    return metric.message;
  }
  std::string text = fmt::format("{} {}", metric.stat, figure(metric.value, metric.unit));
  if (metric.paired) {
    text += fmt::format(", base {}: {}", figure(metric.paired->base_value, metric.unit),
                        describe_paired(metric));
  }
  if (metric.budget) {
    text += ", budget " + figure(metric.budget, metric.unit);
  }
  text += metric.message.empty() ? "" : "; " + metric.message;
  return metric.parts.empty() ? text : text + "\n" + time_breakdown(metric);
}

std::vector<Failure> failures(const Results& results) {
  std::vector<Failure> found;
  found.reserve(results.problems.size());
  for (const Problem& problem : results.problems) {
    found.push_back({"the run", problem.message, problem.status});
  }
  std::set<std::string> failed;
  for (const ScenarioResult& scenario : results.scenarios) {
    if (scenario.status != Status::pass) {
      failed.insert(scenario.name);
      // A service that dies fails the run, and every later scenario, in the same words.
      const auto explains = [&](const Problem& problem) {
        return scenario.message == stopped_message || scenario.message == problem.message;
      };
      if (std::ranges::none_of(results.problems, explains)) {
        found.push_back(
            {"scenario " + scenario.name, scenario.message, scenario.status, scenario.files});
      }
    }
  }
  for (const StillResult& still : results.stills) {
    if (still.status != Status::pass &&
        (still.message != unreached_message || !failed.contains(still.scenario))) {
      Strings files = {still.expected, still.actual, still.diff};
      std::erase(files, "");
      found.push_back({fmt::format("still {}: {}", still.name, name_of(still.verdict)),
                       details(still), still.status, files, &still});
    }
  }
  for (const MetricResult& metric : results.metrics) {
    if (metric.status != Status::pass && (metric.value || !failed.contains(metric.scenario))) {
      found.push_back({fmt::format("metric {}: {}", metric.name, name_of(metric.verdict)),
                       details(metric),
                       metric.status,
                       {},
                       nullptr,
                       &metric});
    }
  }
  return found;
}

bool wants_baseline(const MetricResult& metric) {
  return metric.status == Status::regression && metric.value && !metric.paired &&
         !metric.rule.limit && !metric.rule.reference;
}

std::vector<Strings> metric_table(const Results& results) {
  std::vector<Strings> rows = {{"metric", "n", "mean", "range", "SD", "p50", "p90", "p95", "budget",
                                "against base", "noise", "catches", "verdict"}};
  for (const MetricResult& metric : results.metrics) {
    rows.push_back(metric_row(metric));
    rows[0][2] = metric.stat == "mean" ? rows[0][2] : "value";
  }
  for (auto column = std::ssize(rows[0]) - 1; column >= 0; --column) {
    if (std::all_of(rows.begin() + 1, rows.end(),
                    [&](const Strings& row) { return row[column].empty(); })) {
      for (Strings& row : rows) {
        row.erase(row.begin() + column);
      }
    }
  }
  return rows;
}

std::string printable(std::string_view text) {
  std::string clean;
  for (const std::string& character : characters(Json::parse(to_text(text)).get<std::string>())) {
    const bool control = (character < " " && character != "\n") || character == "\x7f" ||
                         (character >= "\u0080" && character < "\u00a0") ||
                         character == "\xef\xbf\xbe" || character == "\xef\xbf\xbf";
    clean += control ? " " : character;
  }
  return clean;
}

}  // namespace framegate
