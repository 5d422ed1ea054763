#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "results/results.h"

// The baselines file: `{ "<metric>": { "baseline": 307.5, "margin": 307.5, ... } }`.

namespace framegate {

struct Baseline {
  double baseline = 0;
  double margin = 0;
  // What it was recorded with, where the file says.
  Labels renderer;
  std::optional<std::string> unit;
  std::optional<std::string> stat;
};
using Baselines = std::map<std::string, Baseline>;

// Throws BadInput with every entry that is wrong.
Baselines parse_baselines(std::string_view text, const std::string& source);

// The text of a baselines file; that of an empty one where there is none yet.
std::string read_baselines_text(const fs::path& file);

// Those of a run's metrics that have a budget to record, and all of their samples.
std::vector<const MetricResult*> recordable_metrics(const Results& results);

// One metric's samples from one run.
struct Recording {
  const RunInfo* run;
  const MetricResult* metric;
};

// `text`, a valid baselines file, with an entry for each recorded metric. Recordings of one
// metric are pooled. All other entries keep their bytes.
std::string record_baselines(std::string_view text, const std::vector<Recording>& recordings);
// The same, for all that one run can record.
std::string record_baselines(std::string_view text, const Results& results);

}  // namespace framegate
