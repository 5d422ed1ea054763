#include <csignal>
#include <cstdlib>
#include <fstream>
#include <random>
#include <set>
#include <thread>

#include "fence/chromium.h"
#include "fence/processes.h"
#include "small_suites.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Secrets, ShowInNoOutputAndNoFile) {
  const std::string secret = "made/up \"value\"&7";
  const Project project(Files{{"framegate.yaml", R"(
secrets: [TOKEN]
vars: { given: none }
services:
  talker: { run: 'echo "key $TOKEN"; exec sleep 600', ready: { log: key } }
  site: { serve: . }
teardown: [{ run: 'echo "$TOKEN" >&2; exit 1' }]
scenarios:
  - name: screen
    terminal: { run: 'echo "key $TOKEN"', size: 40x3 }
    steps:
      - wait: { exit: 0 }
      - still: screen
      - still: { name: covered, mask: [matches: m.*7] }
      - { expect: { text: "not ${{ TOKEN }}" }, timeout: 1ms }
  - name: narrow
    terminal: { run: 'echo "1234567 $TOKEN"', size: 10x4 }
    steps: [wait: { exit: 0 }, still: wrapped, { expect: other, timeout: 1ms }]
  - { name: script, browser: about:blank, steps: [{ expect: { js: "'${{ TOKEN }}' == 1" }, timeout: 1ms }] }
  - { name: request, steps: [http: { get: "${{ site.url }}/none?key=${{ TOKEN }}" }] }
  - { name: command, steps: [run: "echo ${{ given }}; exit 1"] }
)"}});
  const Ran ran = project.run({"--var", "given=" + secret}, {{"TOKEN", secret}});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, testing::AllOf(HasSubstr("key=***"), Not(HasSubstr("made"))));
  EXPECT_THAT(read_file(ran.folder / "goldens/screen.screen"), HasSubstr("key ***"));
  EXPECT_THAT(read_file(ran.folder / "goldens/covered.screen"), HasSubstr("key ░"));
  EXPECT_THAT(read_file(ran.folder / "goldens/wrapped.screen"), HasSubstr("1234567 **"));
  EXPECT_THAT(ran.output, Not(HasSubstr("value\"")));
  EXPECT_THAT(read_file(ran.folder / "files/head/talker.log"), HasSubstr("key ***"));
  for (const auto& entry : fs::recursive_directory_iterator(ran.folder)) {
    const std::string text = entry.is_directory() ? "" : read_file(entry);
    EXPECT_EQ(std::min(text.find("made/up"), text.find("made%2F")), std::string::npos) << entry;
  }
}

TEST(Secrets, AreAskedForAgainOnResume) {
  const Project project(Files{
      {"framegate.yaml",
       "{ secrets: [TOKEN], vars: { key: a }, scenarios: [{ name: a, steps: [run: 'true'] }] }"}});
  const Environment env = {{"TOKEN", "hunter2"}};
  const fs::path folder = project.run({"--var", "key=hunter2"}, env).folder;
  EXPECT_THAT(project.framegate({"run", "--resume", folder}, env).output,
              HasSubstr("held a secret"));
  EXPECT_TRUE(
      project.framegate({"run", "--resume", folder, "--var", "key=hunter2"}, env).exited(0));
}

TEST(Faults, AChromiumThatCrashesAsItStartsIsStartedOnceMore) {
  const Project project(
      Files{{"framegate.yaml",
             "scenarios: [{ name: a, browser: 'about:blank', steps: [expect: { js: 'true' }] }]"}});
  const auto run_crashing = [&](const std::string& when) {
    project.write("chromium", fmt::format("#!/bin/sh\n{} && kill -SEGV $$\nexec {} \"$@\"", when,
                                          find_chromium("").value().string()));
    fs::permissions(project.path() / "chromium", fs::perms::owner_all);
    return project.run({"--chromium", project.path() / "chromium"});
  };
  EXPECT_TRUE(run_crashing("mkdir /tmp/crashed").exited(0));
  EXPECT_TRUE(
      run_crashing(R"(case "$*" in *--no-sandbox*) false;; *) echo sys_chroot failed;; esac)")
          .exited(0));
  const Ran ran = run_crashing("echo Failed to connect to the bus");
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, testing::AllOf(HasSubstr("SIGSEGV"), Not(HasSubstr("network"))));
}

// Runs a shell line in which `disk` is a file system of that size, and then copies it to `kept`.
Ran on_small_disk(const Project& project, int kibibytes, const std::string& line) {
  project.shell("rm -rf kept; mkdir -p disk");
  Command command = project.command({}, {{"FRAMEGATE", FRAMEGATE_PROGRAM}});
  command.argv = {"bwrap",
                  "--dev-bind",
                  "/",
                  "/",
                  "--size",
                  std::to_string(kibibytes * 1024),
                  "--tmpfs",
                  project.path() / "disk",
                  "sh",
                  "-c",
                  line + "; status=$?; cp -r disk kept; exit $status"};
  return finish(command, 2min);
}

TEST(Faults, AFullDiskIsNamedAndLeavesNoDamagedResults) {
  const Project project = screens_project();
  project.accept();
  project.write("two.txt", "changed");
  std::set<int> statuses;
  for (int size = 4; !statuses.contains(1); size += size < 64 ? 4 : 64) {
    ASSERT_LT(size, 1024);
    const Ran ran = on_small_disk(project, size, "$FRAMEGATE run --out disk/run");
    statuses.insert(ran.status);
    if (ran.status != 1) {
      EXPECT_THAT(ran.output, HasSubstr("No space left")) << size;
    }
    if (fs::exists(project.path() / "kept/run/results.json")) {
      EXPECT_TRUE(project.framegate({"check", "kept/run"}).exited(0)) << size;
    }
  }
  EXPECT_THAT(statuses, testing::ElementsAre(1, 3));
}

TEST(Faults, AFullScratchDiskIsNamed) {
  const Project project(Files{{"framegate.yaml", R"(
scenarios:
  - { name: fill, steps: [run: "head -c 1000000 /dev/zero > ${{ work }}/big"] }
  - { name: screen, terminal: { run: [echo, hello] }, steps: [wait: { text: hello }] }
)"}});
  const Ran ran = on_small_disk(project, 256, "TMPDIR=$PWD/disk $FRAMEGATE run");
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, HasSubstr("No space left"));
  EXPECT_TRUE(fs::is_empty(project.path() / "kept"));
}

TEST(Faults, AScratchFolderThatCannotBeMadeIsNamed) {
  const Ran ran = screens_project().run({}, {{"TMPDIR", "/proc"}});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, HasSubstr("cannot make a folder in /proc"));
}

TEST(Faults, ApproveOnAFullDiskKeepsTheOldGoldens) {
  const Project project = screens_project();
  project.accept();
  project.write("two.txt", "changed");
  const Ran ran = on_small_disk(project, 12,
                                fmt::format("cp -r framegate.yaml goldens disk; "
                                            "$FRAMEGATE approve {} --suite disk/framegate.yaml",
                                            project.run().folder.string()));
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, HasSubstr("No space left"));
  EXPECT_EQ(project.shell("diff -r goldens kept/goldens"), "");
}

constexpr const char* victims_suite = R"(
services:
  site: { serve: . }
  app: { run: [sleep, "600"] }
scenarios:
  - name: page
    matrix: { n: [1, 2] }
    browser: { url: "${{ site.url }}/", viewport: 200x100 }
    steps: [press: a, still: "page-${{ n }}"]
  - name: screen
    terminal: { run: "cat screen.txt; read line; echo done", size: 20x4 }
    steps: [press: Enter, wait: { exit: 0 }, still: screen]
)";

// Empty once it has ended, even if nobody has reaped it.
std::string command_line_of(int pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/cmdline", pid)), line);
  return line;
}

// Kills the first process of the run whose command line has `sign`, as soon as there is one.
// Returns the processes that the run had then.
std::vector<int> kill_part(Child& driver, const std::string& sign) {
  while (!driver.wait(Deadline::after(1ms))) {
    std::vector<int> pids = descendants(driver.pid());
    pids.insert(pids.begin(), driver.pid());
    for (const int pid : pids) {
      const std::string line = command_line_of(pid);
      if (line.find(sign) != std::string::npos && line.find("bwrap") == std::string::npos) {
        ::kill(pid, SIGKILL);
        return pids;
      }
    }
  }
  return {};
}

bool comes_true(const std::function<bool()>& condition) {
  for (const Deadline patience = Deadline::after(1min); !condition() && !patience.passed();) {
    std::this_thread::sleep_for(5ms);
  }
  return condition();
}

TEST(Faults, AKilledRunLeavesNoCopyOfItsBase) {
  const Project project = figures_project();
  project.edit("framegate.yaml", "scenarios:", "build: test -e head || sleep 600\nscenarios:");
  project.shell("git init -q; git add -A; git commit -qm base; touch head");
  const TemporaryFolder scratch;
  Child driver(project.command({"run", "--against", "HEAD"}, {{"TMPDIR", scratch.path()}}));
  ASSERT_TRUE(comes_true([&] {
    return std::ranges::any_of(descendants(driver.pid()),
                               [](int pid) { return command_line_of(pid).starts_with("sleep"); });
  }));
  EXPECT_FALSE(fs::is_empty(scratch.path()));
  driver.signal(SIGKILL);
  EXPECT_TRUE(comes_true([&] { return fs::is_empty(scratch.path()); }));
}

// The suite has one true regression. KILLS=300 makes a campaign of it, and SEED chooses the
// moments.
TEST(Faults, AKillAtAnyMomentGivesNoPassNoHangAndNoLeftover) {
  const auto setting = [](const char* name, int usual) {
    return std::getenv(name) != nullptr ? std::stoi(std::getenv(name)) : usual;
  };
  const std::vector<std::string> signs = {"--remote-debugging-pipe", "--type=renderer", "tmux",
                                          "sleep", "--out"};
  const Project project(
      Files{{"framegate.yaml", victims_suite}, {"index.html", "<p>Page"}, {"screen.txt", "old"}});
  const Instant start = Clock::now();
  project.accept();
  const Duration length = Clock::now() - start;
  project.write("screen.txt", "new");
  const Verdicts truth = {{"page-1", "same"}, {"page-2", "same"}, {"screen", "changed"}};

  std::mt19937 random(setting("SEED", 1));
  std::map<std::string, int> tally;
  // How late each part can still be found.
  std::vector<Duration> lives(signs.size(), length);
  for (int kills = 0; kills < setting("KILLS", 5);) {
    const std::string& sign = signs[kills % signs.size()];
    Duration& life = lives[kills % signs.size()];
    SCOPED_TRACE(fmt::format("kill {}: {}", kills, sign));
    const fs::path out = project.spare_path();
    const TemporaryFolder scratch;
    Child driver(project.command({"run", "--out", out}, {{"TMPDIR", scratch.path()}}));
    driver.wait(Deadline::after(life * (random() % 100) / 100));
    const std::vector<int> pids = kill_part(driver, sign);
    ASSERT_GT(life, 1ms) << "it is never found";
    life = life * (pids.empty() ? 80 : 102) / 100;
    kills += static_cast<int>(!pids.empty());
    const std::optional<Exit> exit = driver.wait(Deadline::after(3min));
    ASSERT_TRUE(exit);
    ++tally[fmt::format("{} {}: {}", pids.empty() ? "missed" : "killed", sign, exit->code)];

    EXPECT_TRUE(comes_true([&] {
      return fs::is_empty(scratch.path()) &&
             std::ranges::all_of(pids, &std::string::empty, command_line_of);
    }));

    Ran ran = with_results({.status = exit->code}, out);
    if (exit->signal != 0) {
      if (!fs::exists(out / "journal.jsonl") || fs::is_empty(out / "journal.jsonl")) {
        continue;
      }
      ran = with_results(project.framegate({"run", "--resume", out}), out);
    }
    if (ran.status == 3) {
      EXPECT_EQ(ran.results["verdict"], "broken");
      EXPECT_THAT(read_file(out / "metrics.md"),
                  testing::ContainsRegex("killed|crash|lost|ended|exited|did not start"));
    } else {
      EXPECT_TRUE(ran.exited(1));
      EXPECT_EQ(ran.verdicts("stills"), truth);
    }
  }
  std::cout << to_text(tally, 2) << "\n";
}

}  // namespace
}  // namespace framegate::e2e
