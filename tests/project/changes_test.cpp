#include "project/changes.h"

#include <gmock/gmock.h>

#include "async/output.h"
#include "base/error.h"

namespace framegate {
namespace {

using testing::HasSubstr;

class Changes : public testing::Test {
 protected:
  void SetUp() override {
    shell(
        "git init -qb main; mkdir -p web/src web/goldens docs shared;"
        "for f in web/src/a.js web/src/notes.md web/goldens/a.png web/more.yaml docs/a.md "
        "shared/b.js; do seq 50 > $f; done; git add .; git commit -qm first; git checkout -qb pr");
  }

  void shell(const std::string& script) {
    const Finished done = run_command({.argv = {"sh", "-ec", script},
                                       .cwd = folder.path(),
                                       .env = {{"PATH", current_environment()["PATH"]},
                                               {"GIT_AUTHOR_NAME", "n"},
                                               {"GIT_COMMITTER_NAME", "n"},
                                               {"EMAIL", "n@example.com"}}},
                                      Deadline::after(300s));
    ASSERT_TRUE(done.exit.ok()) << done.err;
  }

  // Commits what `script` changes, asks, and takes it back.
  bool runs_after(const std::string& script) {
    shell(script + "; git add -A; git commit -qm change");
    const bool run = decide_scope(plan, "main", {}).run;
    shell("git reset -q --hard HEAD~");
    return run;
  }

  TemporaryFolder folder;
  fs::path web = folder.path() / "web";
  Plan plan{.file = web / "framegate.yaml",
            .goldens = web / "goldens",
            .budgets = web / "budgets/baselines.json",
            .sources = {web / "more.yaml"},
            .paths = {"src", "../shared/**/*.js", "!**/*.md"}};
};

TEST_F(Changes, OnlyAWatchedFileRunsTheJob) {
  EXPECT_FALSE(runs_after("echo x >> docs/a.md; echo x >> web/src/notes.md"));
  EXPECT_TRUE(runs_after("echo x >> web/src/a.js"));
  EXPECT_TRUE(runs_after("echo x >> shared/b.js"));
  EXPECT_TRUE(runs_after("touch 'web/src/.é \"\n.js'"));
  EXPECT_TRUE(runs_after("git rm -q web/src/a.js"));
}

TEST_F(Changes, ARenameOutOfAWatchedFolderRuns) {
  EXPECT_TRUE(runs_after("git mv web/src/a.js docs/b.md"));
}

TEST_F(Changes, TheSuitesOwnFilesAreAlwaysWatched) {
  EXPECT_TRUE(runs_after("echo x >> web/goldens/a.png"));
  EXPECT_TRUE(runs_after("echo x >> web/more.yaml"));
  EXPECT_TRUE(runs_after("echo x >> web/framegate.yaml"));
}

TEST_F(Changes, AListOfExclusionsWatchesTheRest) {
  plan.paths = {"!../docs/"};
  EXPECT_FALSE(runs_after("echo x >> docs/a.md"));
  EXPECT_TRUE(runs_after("echo x >> shared/b.js"));
}

TEST_F(Changes, WhatTheBaseGainedSinceDoesNotCount) {
  shell("git checkout -q main; echo x >> web/src/a.js; git commit -qam later; git checkout -q pr");
  EXPECT_FALSE(runs_after("echo x >> docs/a.md"));
}

TEST_F(Changes, AnyDoubtRuns) {
  EXPECT_TRUE(decide_scope(plan, "main", {}).run);
  shell("echo x >> docs/a.md");
  EXPECT_FALSE(decide_scope(plan, "", {{"CI_MERGE_REQUEST_DIFF_BASE_SHA", "main"}}).run);
  EXPECT_TRUE(decide_scope(plan, "main", {{"GITHUB_EVENT_NAME", "merge_group"}}).run);
  EXPECT_TRUE(decide_scope(plan, "", {}).run);
  EXPECT_THAT(decide_scope(plan, "--absent", {}).reason, HasSubstr("unknown"));
  shell("touch web/src/untracked.js");
  EXPECT_TRUE(decide_scope(plan, "main", {}).run);
}

TEST_F(Changes, AListThatMatchesNothingIsAMistake) {
  plan.paths = {"web/src"};
  EXPECT_THROW(runs_after("echo x >> web/src/a.js"), BadInput);
}

TEST_F(Changes, OneGlobThatMatchesNothingRuns) {
  plan.paths = {"src/*.{js,ts}", "../shared"};
  EXPECT_TRUE(runs_after("echo x >> web/src/a.js"));
}

}  // namespace
}  // namespace framegate
