#include <sys/wait.h>

#include <csignal>

#include "fence/processes.h"
#include "tests/fence/fixture.h"

namespace framegate {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

// What it starts has left its session, and ignores polite signals.
constexpr const char* detaching =
    "tmux -S $TMPDIR/socket new-session -d 'sleep 600';"
    "(setsid sh -c 'trap \"\" TERM HUP; sleep 600' &); mkdir -p ~/a/b; chmod 500 ~/a;"
    "echo started; sleep 600";

class Lifetime : public FenceTest, public testing::WithParamInterface<FenceKind> {
 protected:
  void SetUp() override {
    FenceTest::SetUp();
    request.kind = GetParam();
  }

  bool left_nothing(const std::vector<int>& pids) const {
    return std::ranges::none_of(pids, [](int pid) { return ::kill(pid, 0) == 0; }) &&
           fs::is_empty(folder.path() / "tmp");
  }
};
INSTANTIATE_TEST_SUITE_P(Kinds, Lifetime, testing::Values(FenceKind::bubblewrap, FenceKind::none),
                         [](const auto& test) { return name_of(test.param); });

TEST_P(Lifetime, TheDestructorLeavesNothingEvenWhenPaused) {
  std::vector<int> pids;
  {
    Script script(request, detaching);
    ASSERT_EQ(script.line(), "started");
    script.fence().pause();
    pids = descendants(::getpid());
  }
  EXPECT_GE(pids.size(), 5);
  EXPECT_TRUE(left_nothing(pids));
}

TEST_P(Lifetime, NothingSurvivesSigkillOfTheDriver) {
  // The driver is this test, run again.
  if (saved.contains("FENCE_TEST_DRIVER")) {
    set_variable("TMPDIR", saved.at("FENCE_TEST_DRIVER"));
    Script script(request, detaching);
    const std::string line = script.line() + "\n";
    Stream(Descriptor(3)).write(line);
    sleep_until(Deadline::never());
  }
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  Pipe report = make_pipe();
  Command command{
      .argv = {fs::read_symlink("/proc/self/exe"),
               fmt::format("--gtest_filter={}.{}", test.test_suite_name(), test.name())},
      .descriptors = {{3, report.write_end.get()}}};
  command.env["FENCE_TEST_DRIVER"] = folder.path() / "tmp";
  command.env["TMPDIR"] = home;
  const Child driver(command);
  report.write_end = Descriptor();
  ASSERT_EQ(Stream(std::move(report.read_end)).read_until('\n', 4096), "started");
  std::vector<int> pids = descendants(driver.pid());
  ASSERT_GE(pids.size(), 5);
  pids.erase(pids.begin());  // the keeper, which the machine's init reaps in its own time
  driver.signal(SIGKILL);
  for (const Deadline end = Deadline::after(120s); !left_nothing(pids) && !end.passed();) {
    sleep_until(Deadline::after(5ms));
  }
  EXPECT_TRUE(left_nothing(pids));
}

TEST_P(Lifetime, PauseStopsEverythingAndTmuxNeverKnows) {
  Script script(request,
                "t=\"tmux -S $TMPDIR/socket\"; $t new-session -d 'sh -i';"
                "$t send-keys \"($t wait-for -S up; sleep 600)\" Enter; $t wait-for up; echo up;"
                "read go; $t capture-pane -p | grep -c Stopped");
  ASSERT_EQ(script.line(), "up");
  for (int round = 0; round < 20; ++round) {
    script.fence().pause();
    const std::vector<int> pids = descendants(::getpid());
    for (const int pid : std::vector(pids.begin() + 1, pids.end())) {
      EXPECT_THAT(read_file(fmt::format("/proc/{}/stat", pid)),
                  testing::ContainsRegex("\\) [TZ] "));
    }
    script.fence().resume();
  }
  script.say("go");
  EXPECT_EQ(script.line(), "0");
}

TEST_P(Lifetime, SaysHowTheWorkerEnded) {
  Script script(request, "echo last words >&2; kill -SEGV $$");
  EXPECT_THAT(script.rest(), IsEmpty());
  EXPECT_EQ(script.fence().why_ended(), "the worker was killed by SIGSEGV\n  | last words");
}

TEST_P(Lifetime, NamesTheMemoryLimit) {
  request.settings.memory = 32 << 20;
  Script script(request, "perl -e '$x = q(x) x 40e6; sleep 120'");
  EXPECT_THAT(script.line(), HasSubstr("memory limit of 32 MiB"));
}

TEST_P(Lifetime, CountsSharedMemoryOnce) {
  request.settings.memory = 64 << 20;
  EXPECT_EQ(inside("perl -e '$x = q(x) x 10e6; fork; fork; fork; select undef, undef, undef, 0.6';"
                   "echo fine"),
            "fine\n");
}

TEST_P(Lifetime, NamesTheProcessLimit) {
  request.settings.processes = 20;
  Script script(request, "for i in $(seq 30); do (sleep 120 &); done; sleep 120");
  EXPECT_THAT(script.line(), HasSubstr("limit of 20 processes"));
}

TEST_F(FenceTest, FilesInMemoryCountAsMemory) {
  request.settings.memory = 32 << 20;
  Script script(request, "head -c 20M /dev/zero | tee /tmp/a > /dev/shm/a; sleep 120");
  EXPECT_THAT(script.line(), HasSubstr("memory limit"));
}

TEST_F(FenceTest, HintsAtTheSettingThatWouldHelp) {
  Script script(request, "touch new 2>&1");
  EXPECT_THAT(script.fence().hint(script.line()), HasSubstr("writable"));
  EXPECT_THAT(script.fence().hint("net::ERR_CONNECTION_REFUSED"), HasSubstr("network: host"));
  EXPECT_THAT(script.fence().hint("no such button"), IsEmpty());
}

}  // namespace
}  // namespace framegate
