#pragma once

#include "supervisor/run.h"

// What happens before a run's first stage.

namespace framegate {

// Loads the suite, finds every mistake that needs no process, and then takes a run folder.
void open_new_run(Run& run, const Language& language);

// Opens the journal of a stopped run, and returns the scenarios that had ended.
std::vector<Outcome> reopen_run(Run& run, const Language& language);

// Throws BadInput if the suite, the tree or framegate is not what the run began with.
void confirm_unchanged(Run& run, const Language& language);

// Builds the head and makes the jobs. Throws BadInput if a resumed run's suite or tree has changed.
void prepare_jobs(Run& run, const Language& language, std::vector<Outcome> ended);

}  // namespace framegate
