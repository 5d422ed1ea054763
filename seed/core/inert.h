#pragma once

#include <cstddef>

#include "core/store.h"
#include "core/transcripts.h"

namespace switchyard {

/// Keeps the user's sessions and fills the store up to `total` with finished ones, whose ids start
/// with `seed-`. They share `transcript_bytes` of output. The same call gives the same records.
/// Returns how many were added.
size_t seed_inert_sessions(Store& store, const Transcripts& transcripts, size_t total,
                           size_t transcript_bytes);

}  // namespace switchyard
