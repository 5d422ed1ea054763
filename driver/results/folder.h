#pragma once

#include <optional>

#include "base/files.h"
#include "results/results.h"

// Run folders. One may come from anywhere, so nothing in it is trusted as a path.

namespace framegate {

inline constexpr const char* results_file = "results.json";
inline constexpr const char* journal_file = "journal.jsonl";

// Throws BadInput unless `file` is a plain file that lies in `folder`, links resolved.
fs::path path_inside(const fs::path& folder, const std::string& file);
std::string read_inside(const fs::path& folder, const std::string& file);

struct RunFolder {
  fs::path path;
  Results results;
};

// From a run folder, or from a results file in one. Throws BadInput with every mistake of form.
RunFolder read_run(const fs::path& place);
// The same, and leaves those mistakes to the caller.
RunFolder read_run(const fs::path& place, Strings& mistakes);

// Takes a new or empty folder for a run, and keeps it out of git. Throws BadInput.
void claim_folder(const fs::path& folder);

bool is_run_folder(const fs::path& folder);

// Where the runs of a suite go by default.
fs::path runs_folder(const fs::path& suite_file);

// Notes beside a suite that lead to its last run, and its last calibration.
enum class Bookmark { latest, calibration };
void set_bookmark(const fs::path& suite_file, Bookmark bookmark, const fs::path& run);
std::optional<fs::path> bookmarked(const fs::path& suite_file, Bookmark bookmark);

// One harmless file name for any text; different texts give different names.
std::string file_name_for(std::string_view text);

}  // namespace framegate
