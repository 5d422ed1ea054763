#pragma once

#include "project.h"

// Apps that cost a few milliseconds a pass, for tests of what surrounds the steps.

namespace framegate::e2e {

using Files = std::map<std::string, std::string>;
using Verdicts = std::map<std::string, std::string>;

// Each of the terminal stills `one` and `two` shows the file of its name.
inline Project screens_project() {
  return Project(Files{{"one.txt", "first"}, {"two.txt", "second"}, {"framegate.yaml", R"(
scenarios:
  - name: show
    parallel: true
    matrix: { file: [one, two] }
    terminal: { run: "cat ${{ file }}.txt", size: 20x3 }
    steps:
      - wait: { exit: 0 }
      - still: ${{ file }}
)"}});
}

// `open_ms` is the number in open.json, so a test chooses its timings.
inline Project figures_project() {
  return Project(
      Files{{"open.json", R"({"ms": 100})"}, {"app.js", "0123456789"}, {"framegate.yaml", R"(
scenarios:
  - name: open
    samples: 2
    steps:
      - measure: { name: open_ms, do: { run: [cat, open.json] }, value: { json: ms } }
  - name: bundle
    steps:
      - measure: { name: bundle_bytes, files: app.js }
)"}});
}

}  // namespace framegate::e2e
