#include "report/report.h"

#include "report/html.h"
#include "results/codec.h"
#include "results/folder.h"

namespace framegate {

void write_reports(const Results& results, const fs::path& folder) {
  write_file(folder / results_file, to_text(encode(results), 2) + "\n");
  write_file(folder / "metrics.json", metrics_report(results));
  write_file(folder / "metrics.md", markdown_report(results));
  write_file(folder / "junit.xml", junit_report(results));
  write_file(folder / report_file, html_report({folder, results}));
}

std::string metrics_report(const Results& results) {
  Json::object_t by_name;
  const Json encoded = encode(Results{.metrics = results.metrics});
  for (const Json& metric : encoded.at("metrics")) {
    Json& entry = by_name.emplace_back(metric.at("name"), Json::object()).second;
    for (const char* key : {"unit", "stat", "value", "budget", "verdict", "samples"}) {
      entry[key] = metric.value(key, Json());
    }
    entry.update(metric.value("summary", Json::object()));
    if (metric.contains("paired")) {
      entry["paired"] = metric.at("paired");
      entry["paired"].erase("blocks");
    }
  }
  return to_text(std::move(by_name), 2) + "\n";
}

}  // namespace framegate
