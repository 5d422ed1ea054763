#pragma once

#include <vector>

#include "results/folder.h"

namespace framegate {

// Joins the shards of one run in `out`, a new or empty folder, which then holds all but the
// reports. Throws BadInput, before it writes, for a shard that is missing, doubled or foreign.
RunFolder merge_shards(const std::vector<fs::path>& places, const fs::path& out);

}  // namespace framegate
