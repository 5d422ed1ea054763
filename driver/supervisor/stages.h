#pragma once

#include "supervisor/run.h"

// The stages of a run, in their order. Each starts its own arms, so none inherits another's state,
// and each does nothing where it has no job.

namespace framegate {

// Runs the suite's `build` commands in one tree. Throws Broken.
void build_tree(Run& run, const fs::path& root, bool is_base);

// Takes the stills, and the samples of all but paired scenarios. Closes each job that no later
// stage wants. With --against-on-drift, it is here that the run may get its base.
void run_first_stage(Run& run);

// --repeat: takes each still again from a fresh start, and names those that come out otherwise.
void repeat_stills(Run& run);

// Finds the changed stills that the base renders just the same.
void excuse_drift(Run& run, const fs::path& base_root);

// Samples timed scenarios in both trees, in blocks, until each verdict is clear.
void sample_pairs(Run& run, const fs::path& base_root);

// --profile: one more pass of each scenario with metrics, which is not judged.
void take_profiles(Run& run);

}  // namespace framegate
