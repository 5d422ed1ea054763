#pragma once

#include <optional>
#include <vector>

#include "base/descriptor.h"
#include "base/files.h"
#include "base/json.h"
#include "results/results.h"

namespace framegate {

// journal.jsonl: what the run is, and then a line for each scenario as it ends. It is only ever
// appended to, so whatever stops the run, all that had ended can be read back.
class Journal {
 public:
  // Makes the file, or opens it to go on. Throws BadInput while another run has it.
  explicit Journal(const fs::path& folder);

  struct Contents {
    Results heading;  // the last that was written
    std::vector<Outcome> outcomes;
  };
  // Drops a last line that was cut off. Throws BadInput.
  Contents read();

  // These throw Broken.
  void append(const Results& heading);
  void append(const Outcome& outcome);

 private:
  void append_line(const Json& entry);

  fs::path path_;
  Descriptor file_;
};

}  // namespace framegate
