#include "base/text.h"
#include "project.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;

TEST(FirstUse, AnInstalledCopyGatesTheStarterSuite) {
  const Project project;
  const fs::path prefix = project.spare_path();
  project.shell(fmt::format("cmake --install {} --prefix {}",
                            shell_quote(fs::path(FRAMEGATE_PROGRAM).parent_path().string()),
                            shell_quote(prefix.string())));
  const std::string installed = fmt::format("PATH={}/bin:$PATH; ", shell_quote(prefix.string()));
  project.shell(installed +
                "framegate init; framegate run --update-goldens --samples 1; framegate approve;"
                "framegate run --kind stills");

  project.edit("framegate-sample/index.html", "A sample page", "Another page");
  EXPECT_THAT(project.shell(installed + "framegate run --kind stills || echo status $?"),
              testing::AllOf(HasSubstr("home-dark"), HasSubstr("status 1")));
}

TEST(FirstUse, InitServesASiteThatIsThereAndOverwritesNothing) {
  const Project project({{"public/index.html", "<p>Ours"}, {"README", ""}});
  EXPECT_TRUE(project.framegate({"init"}).exited(0));
  EXPECT_EQ(project.shell("LC_ALL=C ls"), "README\nframegate.yaml\npublic\n");
  project.edit("framegate.yaml", "serve: public", "serve: edited");
  EXPECT_TRUE(project.framegate({"init"}).exited(2));
  EXPECT_THAT(project.read("framegate.yaml"), HasSubstr("serve: edited"));
}

TEST(FirstUse, TheStartersForViteAndNextAreValidSuites) {
  for (const std::string program : {"vite", "next"}) {
    const Project project({{"node_modules/.bin/" + program, ""}, {"index.html", ""}});
    EXPECT_TRUE(project.framegate({"init"}).exited(0));
    EXPECT_THAT(project.read("framegate.yaml"), HasSubstr("run: node_modules/.bin/" + program));
    EXPECT_TRUE(project.framegate({"scope"}).exited(0));
  }
}

TEST(FirstUse, DoctorPassesHereAndGivesEachFixOnABareMachine) {
  const Project project;
  EXPECT_TRUE(project.framegate({"doctor"}).exited(0));
  const Ran bare = project.framegate({"doctor"}, {{"PATH", project.path()}});
  EXPECT_TRUE(bare.exited(3));
  EXPECT_THAT(bare.output, HasSubstr("apt-get install bubblewrap"));
  EXPECT_THAT(bare.output, HasSubstr("apt-get install tmux"));
}

}  // namespace
}  // namespace framegate::e2e
