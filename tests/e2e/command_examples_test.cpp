// The examples that time commands and sockets. Their controls run at a tiny size, and their planted
// changes are those that show on any machine; bench/examples runs them in full.

#include "outcomes.h"

namespace framegate::e2e {
namespace {

void copy_example(const Project& project, const std::string& name) {
  fs::copy(fs::path(FRAMEGATE_SOURCE) / "examples" / name, project.path());
  for (const auto& file : fs::directory_iterator(project.path())) {
    if (file.path().extension() == ".patch") {
      project.shell("git apply --check " + file.path().filename().string());
    }
  }
}

TEST(CommandExamples, EventLogRunsOutOfHeapWhenItKeepsEveryEvent) {
  const Project project;
  copy_example(project, "event-log");
  EXPECT_TRUE(project.run({"--smoke"}).exited(0));
  const Arguments capped = {"--only", "heap cap", "--var", "events=30000", "--var", "heap_mb=20"};
  EXPECT_TRUE(project.run(capped).exited(0));
  project.shell("git apply retained.patch");
  EXPECT_TRUE(ended(project.run(capped), "heap cap", "regression", {"ran out of memory"}));
}

TEST(CommandExamples, ReplayFailsWhenItLosesText) {
  const Project project;
  copy_example(project, "replay");
  const Ran ran = project.run({"--smoke"});
  ASSERT_TRUE(ran.exited(0));
  EXPECT_EQ(ran.verdicts("metrics").size(), 30);
  project.edit("replay.mjs", "message += event.delta", "message = event.delta");
  EXPECT_TRUE(project.run({"--smoke", "--only", "*tokens*"}).exited(1));
}

TEST(CommandExamples, SessionStartSeesEveryMilestone) {
  const Project project;
  copy_example(project, "session-start");
  const fs::path built = fs::path(FRAMEGATE_PROGRAM).parent_path() / "seed";
  project.edit("framegate.yaml", "${{ root }}/../../build/seed", built.string());
  project.edit("framegate.yaml", "\nvars:", "\nfence: { mounts: " + to_text(built) + " }\nvars:");
  const Ran ran = project.run({"--smoke", "--no-build"});
  ASSERT_TRUE(ran.exited(0));
  EXPECT_EQ(ran.results["turns"].size(), 8);
  EXPECT_GE(ran.metric("start_warm_first_token_ms")["summary"]["min"], 200);
}

TEST(CommandExamples, XzGoesOverItsMemoryAtAHigherLevel) {
  const Project project;
  copy_example(project, "xz");
  EXPECT_TRUE(project.run({"--smoke"}).exited(0));
  project.shell("git apply level.patch");
  const Ran ran = project.run({"--samples", "1", "--record"});
  ASSERT_TRUE(ran.exited(1));
  EXPECT_EQ(ran.metric("pack_rss")["verdict"], "over");
}

}  // namespace
}  // namespace framegate::e2e
