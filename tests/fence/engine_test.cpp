#include "base/text.h"
#include "tests/fence/fixture.h"

// A script stands in for the engine: these tests pin what it is asked to do.

namespace framegate {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* stand_in = R"(#!/bin/sh
case $1 in
  run) for word; do echo "$word"; done > ~/run
       for word; do case $word in --env-file=*) cat "${word#*=}" > ~/variables;; esac; done
       echo started; read -r line;;
  image) test -e ~/image;;
  info) cat ~/info 2>&-; true;;
  *) echo "$1" >> ~/calls;;
esac
)";

class Engine : public FenceTest, public testing::WithParamInterface<FenceKind> {
  void SetUp() override {
    FenceTest::SetUp();
    request.kind = GetParam();
    write_file(home / "bin" / name_of(request.kind), stand_in);
    fs::permissions(home / "bin" / name_of(request.kind), fs::perms::owner_all);
    for (const char* program : {"cat", "chmod"}) {
      fs::create_symlink(find_program(program).value_or(""), home / "bin" / program);
    }
    set_variable("PATH", home / "bin");
  }
};
INSTANTIATE_TEST_SUITE_P(Kinds, Engine, testing::Values(FenceKind::docker, FenceKind::podman),
                         [](const auto& test) { return name_of(test.param); });

TEST_P(Engine, IsAskedForEveryPromiseAndCleansUp) {
  write_file(root / ".git/HEAD", "");
  write_file(root / ".git/config", "");
  set_variable("TOKEN", "hunter2");
  request.kind = FenceKind::automatic;
  request.settings = {.image = "team/app:1", .passed = {"TOKEN"}};
  {
    Script script(request, "true");
    ASSERT_EQ(script.line(), "started");
    EXPECT_EQ(script.fence().kind(), GetParam());
    script.fence().pause();
    script.fence().pause();
    script.fence().resume();
  }
  const std::vector<std::string> words = split(read_file(home / "run"), '\n');
  EXPECT_THAT(words,
              testing::IsSupersetOf({"--rm", "--read-only", "--network=none", "--cap-drop=ALL",
                                     "--memory=4294967296", "--pids-limit=2048", "team/app:1"}));
  EXPECT_THAT(words, Contains(fmt::format("--mount=type=bind,source={0},target={0},readonly",
                                          root.string())));
  EXPECT_THAT(words, Contains(testing::EndsWith("target=/etc/hosts,readonly")));
  EXPECT_THAT(words, Contains(testing::EndsWith("/.git/config,readonly")));
  EXPECT_THAT(words, Contains(testing::ContainsRegex("^--user=[1-9]")));
  EXPECT_THAT(words, Not(Contains(HasSubstr("hunter2"))));
  EXPECT_THAT(read_file(home / "variables"), HasSubstr("TOKEN=hunter2\n"));
  EXPECT_THAT(
      read_file(home / "variables") + read_file(home / "run"),
      HasSubstr(GetParam() == FenceKind::docker ? "\nhttps_proxy=\n" : "--http-proxy=false"));
  EXPECT_EQ(read_file(home / "calls"), "pause\nunpause\nrm\n");
}

TEST_P(Engine, RootlessDockerRunsAsTheCallersOwnId) {
  write_file(home / "info", " Security Options:\n  rootless\n");
  request.settings.image = "team/app:1";
  ASSERT_EQ(Script(request, "true").line(), "started");
  EXPECT_EQ(read_file(home / "run").find("--user=0:0") != std::string::npos,
            GetParam() == FenceKind::docker);
}

TEST_P(Engine, PodmanIsKnownUnderEitherName) {
  write_file(home / "info", "host:\n  buildahVersion: 1.28.2\n");
  request.settings.image = "team/app:1";
  ASSERT_EQ(Script(request, "true").line(), "started");
  EXPECT_THAT(read_file(home / "run"), HasSubstr("--http-proxy=false"));
}

TEST_P(Engine, NeverPullsTheDefaultImage) {
  EXPECT_THAT([&] { inside("true"); }, testing::ThrowsMessage<Broken>(HasSubstr("make image")));
  EXPECT_FALSE(fs::exists(home / "run"));
}

}  // namespace
}  // namespace framegate
