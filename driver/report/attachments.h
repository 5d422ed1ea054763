#pragma once

#include "base/json.h"
#include "results/folder.h"

namespace framegate {

// The run's terminal screens, and the ends of its text files. A page on disk may show a picture
// beside it, but may read nothing else. A file that cannot be read is left out.
Json attachments(const RunFolder& run);

}  // namespace framegate
