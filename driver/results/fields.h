#pragma once

#include <array>
#include <concepts>
#include <string_view>

#include "base/json.h"
#include "results/results.h"

// The one description of results.json. The writer, the reader and the JSON Schema all walk it.

namespace framegate {

template <size_t count>
using Spellings = std::array<std::string_view, count>;

constexpr Spellings<4> spellings(Status /*of*/) {
  return {"pass", "regression", "bad_input", "broken"};
}
constexpr Spellings<3> spellings(RunVerdict /*of*/) {
  return {"pass", "regression", "broken"};
}
constexpr Spellings<4> spellings(RunKind /*of*/) {
  return {"full", "filtered", "smoke", "calibration"};
}
constexpr Spellings<6> spellings(StillVerdict /*of*/) {
  return {"same", "changed", "drifted", "missing", "unsettled", "error"};
}
constexpr Spellings<4> spellings(MetricVerdict /*of*/) {
  return {"within", "over", "unbudgeted", "error"};
}
constexpr Spellings<5> spellings(PairedVerdict /*of*/) {
  return {"slower", "faster", "same", "unsure", "new"};
}

#define FRAMEGATE_FIELD(member) visit(#member, record.member);
#define FRAMEGATE_FIELDS(Type, ...)                                         \
  template <typename Record, typename Visit>                                \
    requires std::same_as<std::remove_const_t<Record>, Type>                \
  void for_each_field(Record& record, const Visit& visit) {                 \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAMEGATE_FIELD, __VA_ARGS__)) \
  }

FRAMEGATE_FIELDS(Shard, index, count)
FRAMEGATE_FIELDS(RunOptions, only, kind, samples, repeat, shard, vars, now_ms, smoke, advisory,
                 profile, update_goldens, record)
FRAMEGATE_FIELDS(Machine, cpu, cores, memory_bytes, kernel)
FRAMEGATE_FIELDS(Segment, started, seconds, load_before, load_after, anchor_ms)
FRAMEGATE_FIELDS(BaseInfo, name, commit, folder, smallest_effect, comparisons)
FRAMEGATE_FIELDS(RunInfo, id, kind, tool, suite, suite_hash, tree_hash, commit, now_ms, options,
                 base, calibration, machine, renderer, segments)
FRAMEGATE_FIELDS(PlannedScenario, name, family, fixture, samples, stills, metrics, excluded,
                 stills_excluded, metrics_excluded)
FRAMEGATE_FIELDS(ScenarioResult, name, status, finished, message, passes, seconds, notes, files)
FRAMEGATE_FIELDS(RegionResult, x, y, width, height, kind, description, element, pixels)
FRAMEGATE_FIELDS(StillResult, name, verdict, pixels, status, scenario, golden, message, regions,
                 expected, actual, diff, candidate, capture_hash, golden_hash, candidate_hash,
                 golden_renderer)
FRAMEGATE_FIELDS(BudgetRule, none, limit, reference, headroom, tolerance, baseline, margin, scale,
                 renderer)
FRAMEGATE_FIELDS(Summary, count, min, max, mean, stddev, p50, p90, p95)
FRAMEGATE_FIELDS(Block, head, base)
FRAMEGATE_FIELDS(Paired, ratio, low, high, base_value, verdict, blocks, base_parts)
FRAMEGATE_FIELDS(Noise, floor, detectable)
FRAMEGATE_FIELDS(MetricResult, name, unit, samples, value, budget, verdict, status, scenario, stat,
                 deterministic, higher_is_better, ratio_of, rule, message, summary, parts, paired,
                 noise)
FRAMEGATE_FIELDS(TurnResult, scenario, sample, label, milestones, stages)
FRAMEGATE_FIELDS(Problem, status, message)
FRAMEGATE_FIELDS(Orphan, golden, hash)
FRAMEGATE_FIELDS(Results, format, verdict, run, problems, plan, scenarios, stills, metrics, turns,
                 orphans, files)
FRAMEGATE_FIELDS(Outcome, scenario, stills, metrics, turns)

}  // namespace framegate
