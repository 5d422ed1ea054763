#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "async/output.h"
#include "base/error.h"
#include "base/json.h"

// A user's project in a temporary folder, and the built framegate to run in it.
//
//   const Project project({{"framegate.yaml", "..."}, {"public/index.html", "..."}});
//   project.accept();
//   const Ran ran = project.run({"--only", "home"});
//   EXPECT_TRUE(ran.exited(1));
//   EXPECT_EQ(ran.still("home")["verdict"], "changed");

namespace framegate::e2e {

using Arguments = std::vector<std::string>;

struct Ran {
  int status = 0;
  std::string output;  // both streams
  fs::path folder;     // of a run
  Json results;        // null where it wrote none

  // Shows the output where the status is another.
  testing::AssertionResult exited(int wanted) const;

  // By name. These throw where there is none.
  const Json& scenario(const std::string& name) const;
  const Json& still(const std::string& name) const;
  const Json& metric(const std::string& name) const;

  // Name to verdict, of "stills" or "metrics".
  std::map<std::string, std::string> verdicts(const std::string& list) const;
};

class Project {
 public:
  explicit Project(const std::map<std::string, std::string>& files = {});

  fs::path path() const { return folder_.path() / "project"; }
  void write(const std::string& file, std::string_view text) const;
  std::string read(const std::string& file) const;
  // Throws where the file lacks `from`.
  void edit(const std::string& file, std::string_view from, std::string_view to) const;

  // framegate with these arguments, in the project, without CI's variables.
  Command command(const Arguments& arguments, const Environment& env = {}) const;
  Ran framegate(const Arguments& arguments, const Environment& env = {}) const;

  // `run`, into a new folder outside the project.
  Ran run(Arguments arguments = {}, const Environment& env = {}) const;

  // Takes what a run sees as the goldens and baselines. Throws if that fails.
  void accept(Arguments arguments = {}) const;

  // Runs a shell line in the project, and returns its output. Throws if it fails.
  std::string shell(const std::string& line) const;

  // Options of `run` for a Chromium that has no begin-frame.
  Arguments without_begin_frame() const;

  // A path outside the project that nothing has used.
  fs::path spare_path() const;

 private:
  TemporaryFolder folder_;
  mutable int spares_ = 0;
};

Ran finish(const Command& command, Duration limit = 9min);

// Adds a run folder, and its results if it has them.
Ran with_results(Ran ran, const fs::path& folder);

}  // namespace framegate::e2e
