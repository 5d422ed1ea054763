#include "base/text.h"
#include "project.h"

// The GitHub action's steps, played on a pull request in a scratch repository.

namespace framegate::e2e {
namespace {

using testing::HasSubstr;

constexpr const char* suite = R"(
paths: [site]
services: { app: { serve: site } }
scenarios:
  - name: home
    browser: { url: "${{ app.url }}/", viewport: 320x200 }
    steps: [ { still: home } ]
)";

class Action : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directory(runner);
    project.shell("git init -q; git add .; git commit -qm first");
  }

  // Commits what `script` changes, and plays one step against the commit before.
  Ran play(const std::string& step, const std::string& script, Environment env = {}) const {
    const std::string base(trim(project.shell("git rev-parse HEAD")));
    if (!script.empty()) {
      project.shell(script + "; git add -A; git commit -qm change");
    }
    write_file(runner / "output", "");
    env.insert({{"CI", "true"},
                {"GITHUB_ACTIONS", "true"},
                {"GITHUB_OUTPUT", runner / "output"},
                {"GITHUB_STEP_SUMMARY", runner / "summary"},
                {"RUNNER_TEMP", runner},
                {"PROGRAM", FRAMEGATE_PROGRAM},
                {"SUITE", "framegate.yaml"},
                {"BASE", base},
                {"AGAINST", base},
                {"ARGUMENTS", "--jobs 1"}});
    Command command = project.command({}, env);
    command.argv = {FRAMEGATE_SOURCE "/.github/actions/gate/steps.sh", step};
    const Finished done = run_command(command, Deadline::after(9min));
    return {.status = done.exit.code, .output = done.out + done.err};
  }

  std::string output() const { return std::string(trim(read_file(runner / "output"))); }

  Project project{{{"framegate.yaml", suite},
                   {"site/index.html", "<h1>Hello</h1>"},
                   {"site/notes.txt", "notes"},
                   {"docs/guide.md", "guide"}}};
  fs::path runner = project.spare_path();
};

TEST_F(Action, SkipsADocsChangeAndNothingElse) {
  EXPECT_TRUE(play("scope", "echo more >> docs/guide.md").exited(0));
  EXPECT_EQ(output(), "run=false");
  EXPECT_TRUE(play("scope", "git mv site/notes.txt docs").exited(0));
  EXPECT_EQ(output(), "run=true");
  play("scope", "echo more >> docs/guide.md", {{"GITHUB_EVENT_NAME", "merge_group"}});
  EXPECT_EQ(output(), "run=true");
}

TEST_F(Action, ComparesWithTheBaseThatTheMergeCommitRestsOn) {
  project.accept();
  project.shell(
      "git add .; git commit -qm goldens; git tag old; git commit -qm newer --allow-empty");
  const auto commit = [&](const std::string& name) {
    return std::string(trim(project.shell("git rev-parse " + name)));
  };
  const std::string newer = commit("HEAD");
  project.shell("git commit -qm merge --allow-empty");
  const Ran gate = play("gate", "",
                        {{"GITHUB_EVENT_NAME", "pull_request"},
                         {"GITHUB_SHA", commit("HEAD")},
                         {"BASE", commit("old")},
                         {"AGAINST", commit("old")}});
  EXPECT_TRUE(gate.exited(0));
  EXPECT_THAT(read_file(fs::path(replace_all(output(), "folder=", "")) / "results.json"),
              HasSubstr(newer));
}

TEST_F(Action, ARegressionFailsAndItsArtifactIsApprovedElsewhere) {
  project.accept();
  project.shell("git add .; git commit -qm goldens");
  const Ran gate = play("gate", "echo '<h1>Goodbye</h1>' > site/index.html");
  EXPECT_TRUE(gate.exited(1));
  EXPECT_THAT(gate.output, HasSubstr("::error"));
  EXPECT_THAT(read_file(runner / "summary"), HasSubstr("home"));

  // An artifact has no hidden files, and is unpacked on another machine.
  const Project clone;
  const fs::path artifact = clone.spare_path();
  fs::rename(replace_all(output(), "folder=", ""), artifact);
  clone.shell(fmt::format("git clone -q {} .; find {} -type f -name '.*' -delete",
                          shell_quote(project.path().string()), shell_quote(artifact.string())));
  fs::remove_all(project.path());
  EXPECT_TRUE(clone.framegate({"approve", artifact}).exited(0));
  EXPECT_TRUE(clone.run().exited(0));
}

}  // namespace
}  // namespace framegate::e2e
