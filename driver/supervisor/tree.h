#pragma once

#include "base/files.h"
#include "results/results.h"

// The trees under test. Nothing here changes the user's files, index or branches.

namespace framegate {

struct TreeState {
  std::string commit;  // ends in "-dirty" with local edits; empty outside git
  std::string hash;    // changes with any file that git does not ignore
};

// Of the work tree around a suite's folder, or outside git of that folder.
TreeState state_of_tree(const fs::path& root);

// From what --against names: a commit, or else a folder. Throws BadInput.
BaseInfo find_base(const fs::path& root, const std::string& name);

// Where HEAD left its upstream branch, or HEAD itself where it has none. Throws Broken outside git.
BaseInfo find_merge_base(const fs::path& root);

// Checks a commit out into an empty folder, and returns the counterpart of `root` there.
fs::path copy_commit(const fs::path& root, const std::string& commit, const fs::path& folder);

}  // namespace framegate
