#pragma once

#include <vector>

#include "results/folder.h"

// Made-up runs that have everything a report can show, and the same bytes on every machine.

namespace framegate {

inline constexpr const char* odd_name = "<img src=x onerror=alert(1)> & 'it' </script>";

// Against a base, with each kind of failure. Writes the files that its results name.
RunFolder failing_run(const fs::path& folder);

// Publishable, one a night. Chromium changes on the fourth, and the machine on the sixth.
RunFolder nightly_run(const fs::path& folder, int night);

// Adds changed stills that share the first one's pictures, and no two of which are grouped.
void multiply_stills(Results& results, int count);

}  // namespace framegate
