// sample_runs FOLDER: writes the runs `failing`, `large` (5,000 stills) and `nightly-1` to
// `nightly-8`, with their reports. The last has the trends.

#include "report/report.h"
#include "report/site.h"
#include "tests/report/sample/sample.h"

int main(int argc, char** argv) {
  using namespace framegate;
  if (argc != 2) {
    fmt::print(stderr, "Usage: sample_runs FOLDER\n");
    return 2;
  }
  const fs::path folder = argv[1];
  std::vector<RunFolder> runs{failing_run(folder / "failing"), failing_run(folder / "large")};
  multiply_stills(runs[1].results, 5000 - static_cast<int>(runs[1].results.stills.size()));
  for (int night = 1; night <= 8; ++night) {
    runs.push_back(nightly_run(folder / fmt::format("nightly-{}", night), night));
  }
  for (const RunFolder& run : runs) {
    write_reports(run.results, run.path);
  }
  write_trends({runs.begin() + 2, runs.end()});
}
