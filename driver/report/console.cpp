#include "report/console.h"

#include <algorithm>

#include "base/text.h"
#include "judge/conclude.h"
#include "report/html.h"
#include "report/wording.h"

namespace framegate {
namespace {

constexpr size_t most_listed = 30;

std::string painted(const std::string& text, Status status, const ConsoleStyle& style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", status == Status::pass ? 32 : 31, text)
                      : text;
}

// CI runners obey a log line that begins with "::", or that holds "##[".
std::string inert(std::string_view text) {
  Strings lines = split(replace_all(printable(text), "##[", "## ["), '\n');
  for (std::string& line : lines) {
    if (trim(line).starts_with("::")) {
      line.insert(line.find(':'), "| ");
    }
  }
  return join(lines, "\n");
}

std::string shown_path(const fs::path& path) {
  const fs::path relative = (fs::current_path() / path).lexically_relative(fs::current_path());
  return inert(shell_quote((stays_inside(relative) ? relative : path).string()));
}

std::string aligned(const std::vector<Strings>& rows) {
  std::vector<size_t> widths(rows[0].size());
  for (const Strings& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], characters(row[column]).size());
    }
  }
  std::string text;
  for (const Strings& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (size_t column = 1; column + 1 < row.size(); ++column) {
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    }
    text += "  " + row.back() + "\n";
  }
  return inert(text);
}

std::string listed(const std::string& heading, Strings items) {
  if (items.size() > most_listed) {
    const size_t rest = items.size() - most_listed;
    items.resize(most_listed);
    items.push_back(fmt::format("and {} more", rest));
  }
  return items.empty() ? "" : inert(fmt::format("\n{}\n{}\n", heading, indent(join(items, "\n"))));
}

std::string remarks(const Results& results) {
  Strings notes;
  for (const ScenarioResult& scenario : results.scenarios) {
    for (const std::string& note : scenario.notes) {
      notes.push_back(scenario.name + ": " + note);
    }
  }
  for (const MetricResult& metric : results.metrics) {
    if (metric.paired && metric.verdict == MetricVerdict::unbudgeted &&
        results.run.kind != RunKind::calibration) {
      notes.push_back(metric.name + " " + metric.message);
    }
  }
  Strings candidates;
  for (const StillResult& still : results.stills) {
    if (still.status == Status::pass && !still.candidate.empty()) {
      candidates.push_back(fmt::format("{} ({})", still.golden, name_of(still.verdict)));
    }
  }
  Strings orphans;
  for (const Orphan& orphan : results.orphans) {
    orphans.push_back(orphan.golden);
  }
  return listed("Notes:", notes) + listed("Candidate goldens:", candidates) +
         listed("Orphans, which no still names:", results.run.options.shard ? Strings() : orphans);
}

std::string failure_list(const RunFolder& run, const ConsoleStyle& style) {
  const std::vector<Failure> all = failures(run.results);
  std::string text;
  for (size_t index = 0; index < std::min(all.size(), most_listed); ++index) {
    const Failure& failure = all[index];
    text +=
        fmt::format("\n{}\n{}\n", painted("FAILED " + inert(failure.title), failure.status, style),
                    inert(indent(failure.text)));
    if (!failure.files.empty()) {
      text += fmt::format("  see {}\n", shown_path(run.path / failure.files.back()));
    }
  }
  if (all.size() > most_listed) {
    text += fmt::format("\nand {} more failures, in the report\n", all.size() - most_listed);
  }
  return text;
}

std::string next_commands(const RunFolder& run, const std::string& program) {
  const Results& results = run.results;
  const std::string folder = shown_path(run.path);
  if (!std::ranges::all_of(results.scenarios, &ScenarioResult::finished)) {
    return fmt::format("To finish it: {} run --resume {}\n", program, folder);
  }
  if (results.run.options.smoke || results.run.kind == RunKind::calibration) {
    return "";
  }
  const bool goldens =
      !std::ranges::all_of(results.stills, &std::string::empty, &StillResult::candidate);
  const std::string suite = shown_path(results.run.suite);
  const std::string approve = fmt::format("{} approve {}{}", program, folder,
                                          suite == "framegate.yaml" ? "" : " --suite " + suite);
  // By name: recording the others too would raise their budgets unseen.
  std::string metrics;
  for (const MetricResult& metric : results.metrics) {
    metrics += wants_baseline(metric) ? " --exactly=" + shell_quote(metric.name) : "";
  }
  std::string text;
  if (goldens || results.run.options.record) {
    text += fmt::format("If this is as it should be: {}{}\n", approve,
                        results.run.options.record ? " --budgets" : "");
  }
  if (!metrics.empty()) {
    text += fmt::format("If these figures are as they should be: {} --budgets{}\n", approve,
                        inert(metrics));
  }
  if (!results.orphans.empty() && results.run.kind == RunKind::full) {
    text += fmt::format("If no other suite uses the orphans: {} --prune\n", approve);
  }
  return text;
}

}  // namespace

std::string progress_line(const ScenarioResult& scenario, Status status,
                          const ConsoleStyle& style) {
  return fmt::format("{} {} ({:.1f} s)\n",
                     painted(status == Status::pass ? "ok  " : "FAIL", status, style),
                     inert(scenario.name), scenario.seconds);
}

std::string console_report(const RunFolder& run, const ConsoleStyle& style) {
  const Results& results = run.results;
  std::string text;
  for (const std::string& notice : renderer_notices(results)) {
    text += "\n" + inert(notice) + "\n";
  }
  if (std::ranges::any_of(results.metrics,
                          [](const MetricResult& one) { return one.value.has_value(); })) {
    text += "\n" + aligned(metric_table(results));
  }
  text += remarks(results) + failure_list(run, style);
  double seconds = 0;
  for (const Segment& segment : results.run.segments) {
    seconds += segment.seconds;
  }
  text += fmt::format("\n{} in {:.1f} s\nRun folder: {}\nReport: {}\n",
                      painted(headline(results), worst_status(results), style), seconds,
                      shown_path(run.path), shown_path(run.path / report_file));
  return text + next_commands(run, style.program);
}

}  // namespace framegate
