#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"

// The model behind results.json, which docs/results.md describes. Every report is a view of it.
// A `file` is relative to the run folder, or empty: read it with read_inside().

namespace framegate {

using Strings = std::vector<std::string>;
using Labels = std::map<std::string, std::string>;
using Figures = std::map<std::string, double>;

enum class RunVerdict { pass, regression, broken };
enum class RunKind { full, filtered, smoke, calibration };
enum class StillVerdict { same, changed, drifted, missing, unsettled, error };
enum class MetricVerdict { within, over, unbudgeted, error };
enum class PairedVerdict { slower, faster, same, unsure, fresh };  // `fresh` is spelled "new"

struct Shard {
  int index = 1;  // from 1
  int count = 1;

  bool operator==(const Shard&) const = default;
};

// What was asked for, as far as it shapes the results.
struct RunOptions {
  Strings only;
  std::string kind;  // "stills", "timings" or empty
  std::optional<int> samples;
  int repeat = 1;
  std::optional<Shard> shard;
  Labels vars;
  std::optional<std::int64_t> now_ms;
  bool smoke = false;
  bool advisory = false;
  bool profile = false;
  bool update_goldens = false;
  bool record = false;

  bool operator==(const RunOptions&) const = default;
};

struct Machine {
  std::string cpu;
  int cores = 0;
  std::int64_t memory_bytes = 0;
  std::string kernel;

  bool operator==(const Machine&) const = default;
};

// One unbroken stretch of work. Resuming adds one, and a merged run has those of all its shards.
struct Segment {
  std::string started;  // UTC, ISO 8601
  double seconds = 0;
  double load_before = 0;  // the host's one-minute load average
  double load_after = 0;
  std::vector<double> anchor_ms;  // a fixed workload, timed around each timed scenario
};

// The tree that a paired run compares with.
struct BaseInfo {
  std::string name;    // as it was given
  std::string commit;  // empty for a folder
  std::string folder;  // empty for a commit
  double smallest_effect = 0.03;
  int comparisons = 1;  // the time metrics, over all shards, that share the risk of a false alarm

  bool operator==(const BaseInfo&) const = default;
};

struct RunInfo {
  std::string id;
  RunKind kind = RunKind::full;
  std::string tool;   // framegate's version
  std::string suite;  // its path where the run was made
  std::string suite_hash;
  std::string tree_hash;  // of the files under test
  std::string commit;     // ends in "-dirty" with local edits; empty outside git
  std::int64_t now_ms = 0;
  RunOptions options;
  std::optional<BaseInfo> base;
  std::string calibration;  // id of the run that gave the metrics' noise
  Machine machine;
  Labels renderer;  // "chromium", "fonts", "capture" and so on
  std::vector<Segment> segments;
};

// Each `excluded` is empty, or says why that part was not run.
struct PlannedScenario {
  std::string name;
  std::string family;
  bool fixture = false;
  int samples = 1;
  Strings stills;
  Strings metrics;
  std::string excluded;
  std::string stills_excluded;
  std::string metrics_excluded;
};

// How the steps went. Its stills and metrics have their own statuses.
struct ScenarioResult {
  std::string name;
  Status status = Status::pass;
  bool finished = true;  // false where the run stopped first
  std::string message;
  int passes = 0;  // that gave samples
  double seconds = 0;
  Strings notes;
  Strings files;  // last screens, logs, traces
};

// In pixels, or in cells for a terminal.
struct RegionResult {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  std::string kind;         // "moved", "recoloured", "added", "removed", "changed"
  std::string description;  // "moved by 40 px down"
  std::string element;      // under the region, where known
  std::int64_t pixels = 0;
};

struct StillResult {
  std::string name;
  StillVerdict verdict = StillVerdict::error;
  std::int64_t pixels = 0;  // that differ; cells for a terminal
  Status status = Status::pass;
  std::string scenario;
  std::string golden;  // in the goldens folder; ends in .png or .screen
  std::string message;
  std::vector<RegionResult> regions;
  std::string expected;  // files; none for a still that is the same
  std::string actual;
  std::string diff;
  std::string candidate;
  std::string capture_hash;
  std::string golden_hash;  // of the golden that was rejected
  std::string candidate_hash;
  Labels golden_renderer;  // what made the golden that was rejected
};

// What decides a metric's budget.
struct BudgetRule {
  bool none = false;
  std::optional<double> limit;
  std::optional<double> reference;
  std::optional<double> headroom;
  std::optional<double> tolerance;
  std::optional<double> baseline;  // from the baselines file, with its margin
  std::optional<double> margin;
  double scale = 1;  // the suite's time_scale, for a time
  Labels renderer;   // that the baseline was recorded with
};

struct Summary {
  int count = 0;
  double min = 0;
  double max = 0;
  double mean = 0;
  double stddev = 0;  // of the population
  double p50 = 0;
  double p90 = 0;
  double p95 = 0;
};

// The samples of both trees between two restarts.
struct Block {
  std::vector<double> head;
  std::vector<double> base;
};

struct Paired {
  std::optional<double> ratio;  // head over base; this and the next three are absent for "new"
  std::optional<double> low;
  std::optional<double> high;
  std::optional<double> base_value;
  PairedVerdict verdict = PairedVerdict::unsure;
  std::vector<Block> blocks;
  Figures base_parts;
};

// Fractions, from a tree against itself.
struct Noise {
  double floor = 0;       // the spread of one block's ratio
  double detectable = 0;  // the smallest slowdown caught 19 times in 20
};

struct MetricResult {
  std::string name;
  std::string unit;
  std::vector<double> samples;
  std::optional<double> value;   // `stat` of the samples
  std::optional<double> budget;  // the worst value that passes
  MetricVerdict verdict = MetricVerdict::error;
  Status status = Status::pass;
  std::string scenario;
  std::string stat = "mean";
  bool deterministic = false;  // the same on any machine
  bool higher_is_better = false;
  Strings ratio_of;
  BudgetRule rule;
  std::string message;
  std::optional<Summary> summary;
  Figures parts;  // mean ms of "script", "style", "layout", "paint", "waiting"
  std::optional<Paired> paired;
  std::optional<Noise> noise;

  bool timed() const { return unit == "ms" || unit == "per_second"; }
};

struct TurnResult {
  std::string scenario;
  int sample = 0;
  std::string label;
  Figures milestones;  // ms from the turn's start
  Figures stages;      // they may overlap: never add them up
};

// A failure that belongs to no scenario: a build, a service's start, an interruption.
struct Problem {
  Status status = Status::broken;
  std::string message;
};

// A golden that no still names.
struct Orphan {
  std::string golden;
  std::string hash;
};

struct Results {
  int format = 1;
  RunVerdict verdict = RunVerdict::broken;
  RunInfo run;
  std::vector<Problem> problems;
  std::vector<PlannedScenario> plan;
  std::vector<ScenarioResult> scenarios;
  std::vector<StillResult> stills;
  std::vector<MetricResult> metrics;
  std::vector<TurnResult> turns;
  std::vector<Orphan> orphans;
  Strings files;  // services' logs and profiles
};

// All that one scenario gave: a line of the journal.
struct Outcome {
  ScenarioResult scenario;
  std::vector<StillResult> stills;
  std::vector<MetricResult> metrics;
  std::vector<TurnResult> turns;
};

// The messages of parts that failed only because something larger did.
inline constexpr const char* stopped_message = "the run stopped before this scenario ended";
inline constexpr const char* unreached_message = "its scenario did not get this far";

// As results.json spells them.
std::string_view name_of(Status status);
std::string_view name_of(RunVerdict verdict);
std::string_view name_of(RunKind kind);
std::string_view name_of(StillVerdict verdict);
std::string_view name_of(MetricVerdict verdict);
std::string_view name_of(PairedVerdict verdict);

// Appends the outcome's parts to the lists of the results.
void add_outcome(Results& results, Outcome outcome);

// Every file that the results name.
Strings files_of(const Results& results);

}  // namespace framegate
