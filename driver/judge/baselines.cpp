#include "judge/baselines.h"

#include <algorithm>
#include <set>

#include "base/json.h"
#include "base/text.h"
#include "judge/statistics.h"

namespace framegate {
namespace {

double recorded_margin(const std::string& unit, double baseline) {
  if (unit == "ms") {
    return std::max(baseline, 50.0);
  }
  if (unit == "tasks") {
    return std::max(baseline, 1.0);  // which of them are long depends on the machine, as times do
  }
  if (unit == "shift") {
    return 0.01;
  }
  if (unit == "bytes" || unit == "count") {
    return baseline * 0.05;
  }
  return baseline * 0.5;
}

Json entry_for(const std::vector<Recording>& pool) {
  std::vector<double> samples;
  Json runs = Json::array();
  for (const auto& [run, metric] : pool) {
    samples.insert(samples.end(), metric->samples.begin(), metric->samples.end());
    runs.push_back({{"id", run->id},
                    {"commit", run->commit},
                    {"cpu", run->machine.cpu},
                    {"cores", run->machine.cores}});
  }
  const auto& [run, metric] = pool.back();
  const Summary summary = summarise(samples);
  const double baseline = statistic(summary, metric->stat);
  return {{"baseline", baseline},      {"margin", tidy(recorded_margin(metric->unit, baseline))},
          {"samples", samples},        {"stddev", summary.stddev},
          {"unit", metric->unit},      {"stat", metric->stat},
          {"renderer", run->renderer}, {"runs", runs}};
}

// One line for each field, so that a diff shows the figures that moved.
std::string entry_text(const Json& entry) {
  Strings lines;
  for (const auto& [key, value] : entry.items()) {
    lines.push_back(fmt::format("    \"{}\": {}", key, to_text(value)));
  }
  return "{\n" + join(lines, ",\n") + "\n  }";
}

// Where an entry of a valid baselines file stands, from its opening brace to past its closing one.
struct Span {
  std::string name;
  size_t begin = 0;
  size_t end = 0;
};

std::vector<Span> entry_spans(std::string_view text) {
  std::vector<Span> spans;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      const size_t quote = at++;
      while (text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
      }
      if (depth == 1) {
        spans.push_back({parse_json(text.substr(quote, at + 1 - quote), "a name")});
      }
    } else if (text[at] == '{' && ++depth == 2) {
      spans.back().begin = at;
    } else if (text[at] == '}' && --depth == 1) {
      spans.back().end = at + 1;
    }
  }
  return spans;
}

bool is_figure(const Json& value) {
  return value.is_number() && value.get<double>() >= 0;
}

}  // namespace

Baselines parse_baselines(std::string_view text, const std::string& source) {
  const Json file = parse_large_json(text, source);
  if (!file.is_object()) {
    throw BadInput("{} must be a JSON object with an entry for each metric", source);
  }
  Baselines baselines;
  Strings mistakes;
  for (const auto& [name, entry] : file.items()) {
    Baseline& stored = baselines[name];
    for (const auto& [key, figure] :
         {std::pair("baseline", &stored.baseline), {"margin", &stored.margin}}) {
      const Json* found = find_path(entry, key);
      if (found == nullptr || !is_figure(*found)) {
        mistakes.push_back(fmt::format("{}: '{}' must be a number, zero or more", name, key));
      } else {
        *figure = *found;
      }
    }
    const Json* samples = find_path(entry, "samples");
    if (samples != nullptr &&
        (!samples->is_array() || !std::all_of(samples->begin(), samples->end(), is_figure))) {
      mistakes.push_back(name + ": 'samples' must be a list of numbers, zero or more");
    }
    for (const auto& [key, word] : {std::pair("unit", &stored.unit), {"stat", &stored.stat}}) {
      if (const Json* found = find_path(entry, key)) {
        *word = plain_text(*found);
      }
    }
    if (const Json* renderer = find_path(entry, "renderer")) {
      for (const auto& [part, version] : renderer->items()) {
        stored.renderer[part] = plain_text(version);
      }
    }
  }
  if (mistakes.empty()) {
    // As after a merge that kept both sides. The parser would take the last without a word.
    std::set<std::string> names;
    for (const Span& span : entry_spans(text)) {
      if (!names.insert(span.name).second) {
        mistakes.push_back(span.name + ": it is there twice");
      }
    }
  }
  if (!mistakes.empty()) {
    throw BadInput("{} has mistakes:\n{}\nCorrect these entries, or delete and record them again.",
                   source, indent(join(mistakes, "\n")));
  }
  return baselines;
}

std::string read_baselines_text(const fs::path& file) {
  return fs::exists(file) ? read_file(file) : "{\n}\n";
}

std::vector<const MetricResult*> recordable_metrics(const Results& results) {
  std::set<std::string> sound;
  for (const ScenarioResult& scenario : results.scenarios) {
    if (scenario.status == Status::pass) {
      sound.insert(scenario.name);
    }
  }
  std::vector<const MetricResult*> metrics;
  for (const MetricResult& metric : results.metrics) {
    if (sound.contains(metric.scenario) && !metric.rule.none &&
        metric.verdict != MetricVerdict::error) {
      metrics.push_back(&metric);
    }
  }
  return metrics;
}

std::string record_baselines(std::string_view text, const std::vector<Recording>& recordings) {
  std::map<std::string, std::vector<Recording>> pools;
  for (const Recording& recording : recordings) {
    pools[recording.metric->name].push_back(recording);
  }
  const bool crlf = text.find("\r\n") != std::string_view::npos;
  const auto lines = [&](const std::string& more) {
    return crlf ? replace_all(more, "\n", "\r\n") : more;
  };
  const std::vector<Span> spans = entry_spans(text);
  std::set<std::string> present;
  std::string updated;
  size_t copied = 0;
  for (const Span& span : spans) {
    present.insert(span.name);
    if (const auto pool = pools.find(span.name); pool != pools.end()) {
      updated.append(text.substr(copied, span.begin - copied));
      updated += lines(entry_text(entry_for(pool->second)));
      copied = span.end;
    }
  }
  const size_t last = spans.empty() ? text.find('{') + 1 : spans.back().end;
  updated.append(text.substr(copied, last - copied));
  for (const Recording& recording : recordings) {
    const std::string& name = recording.metric->name;
    if (present.insert(name).second) {
      updated += lines(fmt::format("{}\n  {}: {}", present.size() > 1 ? "," : "", to_text(name),
                                   entry_text(entry_for(pools[name]))));
    }
  }
  return updated.append(text.substr(last));
}

std::string record_baselines(std::string_view text, const Results& results) {
  std::vector<Recording> recordings;
  for (const MetricResult* metric : recordable_metrics(results)) {
    recordings.push_back({&results.run, metric});
  }
  return record_baselines(text, recordings);
}

}  // namespace framegate
