#pragma once

#include "suite/document.h"

namespace framegate {

struct SuiteFiles {
  NodePtr root;  // a map: the suite's keys, joined with those of all that it includes
  std::string hash;
  std::vector<fs::path> paths;
};

// Throws BadInput where the suite file itself cannot be read.
SuiteFiles read_suite_files(const fs::path& file, Mistakes& mistakes);

}  // namespace framegate
