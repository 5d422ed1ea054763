// The examples whose programs come from Debian: each passes, and fails on one planted change.

#include "project.h"

namespace framegate::e2e {
namespace {

using testing::Each;
using testing::Pair;

// Records the example's stills anew, since another version of its program may draw differently.
void accept_example(const Project& project, const std::string& name) {
  for (const auto& file : fs::directory_iterator(fs::path(FRAMEGATE_SOURCE) / "examples" / name)) {
    if (file.is_regular_file()) {
      fs::copy(file, project.path());
    }
  }
  project.accept({"--samples", "1"});
  const Ran ran = project.run({"--kind", "stills"});
  ASSERT_TRUE(ran.exited(0));
  ASSERT_EQ(ran.verdicts("stills").size(), 3);
}

TEST(ScreenExamples, VimSeesARecolouredSelection) {
  const Project project;
  ASSERT_NO_FATAL_FAILURE(accept_example(project, "vim"));
  project.shell("git apply selection.patch");
  const Ran ran = project.run({"--kind", "stills"});
  ASSERT_TRUE(ran.exited(1));
  EXPECT_THAT(ran.verdicts("stills"),
              testing::ElementsAre(Pair("search", "same"), Pair("selection", "changed"),
                                   Pair("split", "same")));
}

TEST(ScreenExamples, HtopSeesAnotherColourScheme) {
  const Project project;
  ASSERT_NO_FATAL_FAILURE(accept_example(project, "htop"));
  project.shell("git apply scheme.patch");
  const Ran ran = project.run({"--kind", "stills"});
  ASSERT_TRUE(ran.exited(1));
  EXPECT_THAT(ran.verdicts("stills"), Each(Pair(testing::_, "changed")));
}

}  // namespace
}  // namespace framegate::e2e
