#include "review/merge.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "judge/baselines.h"
#include "judge/conclude.h"
#include "judge/selection.h"
#include "review/check.h"

namespace framegate {
namespace {

// What sets a shard apart from the first, or nothing.
std::string foreign_part(const RunInfo& run, const RunInfo& first) {
  const auto unsharded = [](RunOptions options) {
    options.shard->index = 0;
    return options;
  };
  const auto base_of = [](const RunInfo& info) {
    return info.base ? "of " + info.base->commit : "";
  };
  const std::vector<std::pair<const char*, bool>> parts = {
      {"version of framegate", run.tool == first.tool},
      {"suite", run.suite_hash == first.suite_hash},
      {"commit", run.commit == first.commit},
      {"tree", run.tree_hash == first.tree_hash},
      {"count of shards",
       run.options.shard.value_or(Shard()).count == first.options.shard.value_or(Shard()).count},
      {"set of options", unsharded(run.options) == unsharded(first.options)},
      {"base", base_of(run) == base_of(first)}};
  const auto differing = std::ranges::find(parts, false, &std::pair<const char*, bool>::second);
  return differing == parts.end() ? "" : differing->first;
}

// In the order of their numbers.
std::vector<RunFolder> read_shards(const std::vector<fs::path>& places) {
  std::map<int, RunFolder> shards;
  int count = 0;
  for (const fs::path& place : places) {
    RunFolder shard = read_checked_run(place);
    const std::optional<Shard> which = shard.results.run.options.shard;
    if (!which) {
      throw BadInput("{} is not a shard: it was not run with --shard", place.string());
    }
    if (!shards.empty()) {
      const RunFolder& first = shards.begin()->second;
      if (const std::string part = foreign_part(shard.results.run, first.results.run);
          !part.empty()) {
        throw BadInput("{} is a foreign shard: it has another {} than {}", place.string(), part,
                       first.path.string());
      }
    }
    if (const Strings damaged = damaged_files(shard); !damaged.empty()) {
      throw BadInput("{} is damaged:\n{}", place.string(),
                     indent(shorten(join(damaged, "\n"), 4000)));
    }
    count = which->count;
    if (!shards.emplace(which->index, std::move(shard)).second) {
      throw BadInput("shard {}/{} is doubled: {} and {}", which->index, count,
                     shards[which->index].path.string(), place.string());
    }
  }
  std::vector<RunFolder> ordered;
  for (int index = 1; index <= count; ++index) {
    if (!shards.contains(index)) {
      throw BadInput("shard {}/{} is missing", index, count);
    }
    ordered.push_back(std::move(shards[index]));
  }
  return ordered;
}

template <typename T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

// Where each file of the merged run comes from.
using Sources = std::map<std::string, fs::path>;

void add_shard(Results& merged, Sources& sources, const RunFolder& shard) {
  Results part = shard.results;
  const std::string prefix =
      fmt::format("shard-{}/", part.run.options.shard.value_or(Shard()).index);
  // Every shard has logs of the same names.
  for (const std::string& file : std::exchange(part.files, {})) {
    sources[merged.files.emplace_back(prefix + file)] = path_inside(shard.path, file);
  }
  for (StillResult& still : part.stills) {
    // Shards may hold unequal candidates for a golden that their stills share.
    const auto taken = sources.find(still.candidate);
    if (taken != sources.end() && sha256(read_file(taken->second)) != still.candidate_hash) {
      const std::string moved = prefix + still.candidate;
      sources[moved] = path_inside(shard.path, still.candidate);
      still.actual = still.actual == still.candidate ? moved : still.actual;
      still.candidate = moved;
    }
  }
  for (const std::string& file : files_of(part)) {
    if (!sources.contains(file)) {
      sources[file] = path_inside(shard.path, file);
    }
  }
  for (size_t index = 0; index < std::min(part.plan.size(), merged.plan.size()); ++index) {
    if (part.plan[index].excluded != excluded_by_shard) {
      merged.plan[index] = part.plan[index];
    }
  }
  merged.run.renderer.insert(part.run.renderer.begin(), part.run.renderer.end());
  append(merged.run.segments, part.run.segments);
  append(merged.problems, part.problems);
  append(merged.scenarios, part.scenarios);
  append(merged.stills, part.stills);
  append(merged.metrics, part.metrics);
  append(merged.turns, part.turns);
}

}  // namespace

RunFolder merge_shards(const std::vector<fs::path>& places, const fs::path& out) {
  const std::vector<RunFolder> shards = read_shards(places);
  const Results& first = shards.at(0).results;
  Results merged{.run = first.run, .plan = first.plan};
  merged.run.id += "-merged";
  merged.run.options.shard.reset();
  merged.run.kind = kind_of(merged.run.options);
  merged.run.segments.clear();
  Sources sources;
  for (const RunFolder& shard : shards) {
    add_shard(merged, sources, shard);
  }
  conclude(merged);
  if (merged.verdict != RunVerdict::broken) {
    merged.orphans = first.orphans;
  }
  if (const Strings found = inconsistencies(merged); !found.empty()) {
    throw BadInput("the shards do not make one run:\n{}", indent(shorten(join(found, "\n"), 4000)));
  }

  claim_folder(out);
  for (const auto& [file, source] : sources) {
    write_file(out / file, read_file(source));
  }
  if (merged.run.options.record) {
    const std::string text = read_inside(shards[0].path, "baselines.json");
    parse_baselines(text, shards[0].path / "baselines.json");
    write_file(out / "baselines.json", record_baselines(text, merged));
  }
  return {out, std::move(merged)};
}

}  // namespace framegate
