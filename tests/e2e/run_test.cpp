#include <csignal>

#include "base/text.h"
#include "small_suites.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Run, JudgesMetricsByRecordedBudgets) {
  const Project project = figures_project();
  EXPECT_TRUE(project.run().exited(1));
  const Ran recorded = project.run({}, {{"AF_PERF_RECORD", "1"}});
  ASSERT_TRUE(recorded.exited(0));
  EXPECT_FALSE(fs::exists(project.path() / "budgets"));
  ASSERT_TRUE(project.framegate({"approve", recorded.folder, "--budgets"}).exited(0));
  EXPECT_EQ(project.read("budgets/baselines.json"), read_file(recorded.folder / "baselines.json"));

  project.write("open.json", R"({"ms": 200})");
  EXPECT_TRUE(project.run().exited(0));
  project.write("open.json", R"({"ms": 201})");
  const Ran slow = project.run({"--samples", "3"});
  EXPECT_TRUE(slow.exited(1));
  EXPECT_EQ(slow.verdicts("metrics"), (Verdicts{{"open_ms", "over"}, {"bundle_bytes", "within"}}));
  EXPECT_EQ(slow.metric("open_ms")["samples"].size(), 3);
  EXPECT_TRUE(project.framegate({"check", slow.folder}).exited(0));
  for (const char* file : {"metrics.json", "metrics.md", "junit.xml"}) {
    EXPECT_THAT(read_file(slow.folder / file), HasSubstr("open_ms"));
  }

  const Ran advised = project.run({"--advisory"});
  EXPECT_TRUE(advised.exited(0));
  EXPECT_EQ(advised.results["verdict"], "regression");
  const Ran smoke = project.run({"--smoke"});
  EXPECT_TRUE(smoke.exited(0));
  EXPECT_EQ(smoke.metric("open_ms")["samples"].size(), 1);
  EXPECT_TRUE(project.framegate({"approve", smoke.folder, "--budgets"}).exited(2));
}

TEST(Run, RefusesWrongCallsBeforeItStarts) {
  const Project project = figures_project();
  for (const Arguments& wrong : std::vector<Arguments>{{"--only", "nothing"},
                                                       {"--kind", "stills"},
                                                       {"--shard", "3/2"},
                                                       {"--samples", "0"},
                                                       {"--var", "unknown=1"},
                                                       {"--against", "no-such-base"},
                                                       {"--against", ""},
                                                       {"--no-such-option"}}) {
    const Ran ran = project.run(wrong);
    EXPECT_TRUE(ran.exited(2)) << wrong[0];
    EXPECT_FALSE(fs::exists(ran.folder)) << wrong[0];
  }
  EXPECT_TRUE(project.run({"--record"}, {{"CI", "true"}}).exited(2));
  EXPECT_TRUE(project.run({}, {{"CI", "1"}, {"AF_UPDATE_GOLDENS", "1"}}).exited(2));
  EXPECT_THAT(project.framegate({"run", "--out", "."}).output, HasSubstr("not empty"));
  EXPECT_THAT(project.framegate({"aprove"}).output, HasSubstr("Did you mean 'approve'?"));
}

TEST(Run, OneFailureHidesNoOtherResult) {
  const Project project = figures_project();
  project.accept();
  fs::remove(project.path() / "open.json");
  const Ran ran = project.run({}, {{"GITHUB_ACTIONS", "true"}});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_EQ(ran.verdicts("metrics"), (Verdicts{{"open_ms", "error"}, {"bundle_bytes", "within"}}));
  EXPECT_THAT(ran.output, HasSubstr("::error file=framegate.yaml,line=6,"));
  EXPECT_TRUE(project.framegate({"check", ran.folder}).exited(0));
}

TEST(Run, ReplaysFixturesAndDropsWarmUps) {
  const Project project(Files{{"framegate.yaml", R"(
scenarios:
  - { name: seed, fixture: true, steps: [ { run: "echo seed > ${{ work }}/log" } ] }
  - name: count
    samples: 2
    warmup: 3
    steps:
      - measure:
          do: { run: "echo pass >> ${{ work }}/log; echo {\\\"n\\\": $(wc -l < ${{ work }}/log), \\\"now\\\": ${{ now }}}" }
          metrics:
            lines: { value: { json: n }, budget: none }
            clock: { value: { json: now }, budget: none }
      - measure: { name: share, ratio: [lines, clock], budget: { limit: 0.5 } }
)"}});
  const Ran ran = project.run({"--only", "count", "--now", "10"});
  EXPECT_TRUE(ran.exited(1));
  EXPECT_EQ(ran.metric("lines")["samples"], Json({5, 6}));
  EXPECT_EQ(ran.metric("share")["value"], 0.55);
}

TEST(Run, MasksSecretsInAFailedBuild) {
  const Project project = figures_project();
  project.edit("framegate.yaml",
               "scenarios:", "secrets: [TOKEN]\nbuild: ['echo token $TOKEN; exit 7']\nscenarios:");
  const Ran ran = project.run({}, {{"TOKEN", "made-up-value"}});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, testing::AllOf(HasSubstr("token ***"), Not(HasSubstr("made-up"))));
  for (const auto& entry : fs::recursive_directory_iterator(ran.folder)) {
    EXPECT_THAT(entry.is_directory() ? "" : read_file(entry), Not(HasSubstr("made-up")));
  }
}

TEST(Run, TwoAtOnceKeepApart) {
  const Project project = figures_project();
  project.accept();
  Child first(project.command({"run"}));
  Child second(project.command({"run"}));
  EXPECT_TRUE(first.wait()->ok() && second.wait()->ok());
  int runs = 0;
  for (const auto& entry : fs::directory_iterator(project.path() / "test-results")) {
    runs += static_cast<int>(entry.is_directory() &&
                             project.framegate({"check", entry.path()}).status == 0);
  }
  EXPECT_EQ(runs, 2);
}

TEST(Run, ALostWorkerEndsTheRunAndNamesTheCause) {
  const Project project = figures_project();
  project.edit("framegate.yaml", "  - name: bundle",
               "  - { name: fatal, steps: [ { run: 'kill -KILL $PPID; sleep 600', timeout: 600s } "
               "] }\n  - name: bundle");
  const Ran ran = project.run({"--record"});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, testing::AllOf(HasSubstr("SIGKILL"), HasSubstr("--resume")));
  EXPECT_EQ(ran.scenario("open")["status"], "pass");
}

// Its second scenario waits for as long as the file `.hold` exists.
constexpr const char* stoppable_suite = R"(
scenarios:
  - { name: seed, fixture: true, steps: [ { run: "cp open.json ${{ work }}" } ] }
  - name: early
    steps: [ { measure: { name: bundle_bytes, files: app.js, budget: { limit: 5 } } } ]
  - name: late
    steps:
      - { run: "! test -e .hold || sleep 600", timeout: 600s }
      - measure:
          { name: open_ms, do: { run: "cat ${{ work }}/open.json" }, value: { json: ms }, budget: { limit: 100 } }
)";

class Stopped : public testing::TestWithParam<int> {};

TEST_P(Stopped, ResumesToTheVerdictsOfAWholeRun) {
  const Project project = figures_project();
  project.write("framegate.yaml", stoppable_suite);
  const Ran whole = project.run();
  project.write(".hold", "");
  const fs::path out = project.spare_path();
  Output output;
  Command command = project.command({"run", "--out", out});
  command.descriptors = {{1, output.descriptor()}};
  Child child(command);
  ASSERT_TRUE(output.grown().wait_until(
      [&] { return output.text().find("early") != std::string::npos; }, Deadline::after(5min)));
  EXPECT_THAT(project.framegate({"run", "--resume", out}).output, HasSubstr("still going"));
  child.signal(GetParam());
  EXPECT_EQ(child.wait()->code, GetParam() == SIGKILL ? 128 + SIGKILL : 3);
  EXPECT_TRUE(project.framegate({"check", out}).exited(2));
  fs::remove(project.path() / ".hold");

  project.edit("app.js", "0", "x");
  EXPECT_THAT(project.framegate({"run", "--resume", out}).output,
              HasSubstr("tree under test has changed"));
  project.edit("app.js", "x", "0");
  project.edit("framegate.yaml", "limit: 5", "limit: 50");
  EXPECT_THAT(project.framegate({"run", "--resume", out}).output, HasSubstr("suite has changed"));
  project.write("framegate.yaml", stoppable_suite);

  write_file(out / "journal.jsonl", read_file(out / "journal.jsonl") + R"({"outcome":{"sce)");
  const Ran resumed = with_results(project.framegate({"run", "--resume", out}), out);
  EXPECT_TRUE(resumed.exited(1));
  EXPECT_THAT(resumed.output, Not(HasSubstr("early (")));
  EXPECT_EQ(resumed.verdicts("metrics"), whole.verdicts("metrics"));
  EXPECT_EQ(resumed.results["run"]["segments"].size(), 2);
  EXPECT_TRUE(project.framegate({"check", out}).exited(0));

  EXPECT_THAT(project.framegate({"run", "--resume", out}).output, HasSubstr("has ended already"));
  project.edit("app.js", "0", "x");
  EXPECT_TRUE(project.framegate({"run", "--resume", out}).exited(2));
}

INSTANTIATE_TEST_SUITE_P(Run, Stopped, testing::Values(SIGINT, SIGTERM, SIGKILL));

TEST(Run, KilledInItsTeardownRunsThatOnResume) {
  const Project project(Files{{"framegate.yaml", R"(
teardown: { run: "false" }
scenarios: { name: one, steps: { run: "true" } })"}});
  const fs::path folder = project.run().folder;
  fs::remove(folder / "results.json");  // the journal alone is what such a kill leaves
  EXPECT_TRUE(project.framegate({"run", "--resume", folder}).exited(3));
}

TEST(Run, AScriptStopsAtItsFirstFailure) {
  const Project project(Files{{"framegate.yaml", R"(
build: ["true\ntrue"]
scenarios: { name: one, steps: { run: "test -e one\ntrue" } })"},
                              {"one", ""}});
  EXPECT_TRUE(project.run().exited(0));
  project.edit("framegate.yaml", "-e one", "-e two");
  EXPECT_TRUE(project.run().exited(3));
  project.edit("framegate.yaml", R"(["true)", R"(["false)");
  EXPECT_THAT(project.run().output, HasSubstr("the build failed"));
}

TEST(Shards, MergeToTheVerdictsOfOneRun) {
  const Project project = screens_project();
  project.write("open.json", R"({"ms": 100})");
  project.write("app.js", "0123456789");
  project.write("framegate.yaml",
                project.read("framegate.yaml") + replace_all(stoppable_suite, "scenarios:", ""));
  const Ran whole = project.run();
  Arguments shards;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    shards.push_back(project.run({"--shard", shard}).folder);
  }
  const auto merge = [&](Arguments arguments) {
    const fs::path out = project.spare_path();
    arguments.insert(arguments.begin(), {"merge", "--out", out});
    return with_results(project.framegate(arguments), out);
  };
  const Ran merged = merge({shards[2], shards[0], shards[1]});
  EXPECT_TRUE(merged.exited(1));
  EXPECT_EQ(merged.verdicts("stills"), whole.verdicts("stills"));
  EXPECT_EQ(merged.verdicts("metrics"), whole.verdicts("metrics"));
  EXPECT_EQ(merged.results["scenarios"].size(), 5);
  EXPECT_TRUE(project.framegate({"check", merged.folder}).exited(0));

  EXPECT_THAT(merge({shards[0], shards[2]}).output, HasSubstr("2/3 is missing"));
  EXPECT_THAT(merge({shards[0], shards[1], shards[1], shards[2]}).output, HasSubstr("doubled"));
  EXPECT_THAT(merge({whole.folder}).output, HasSubstr("not a shard"));
  project.write("app.js", "another app");
  EXPECT_THAT(merge({shards[0], shards[1], project.run({"--shard", "3/3"}).folder}).output,
              HasSubstr("foreign"));
  EXPECT_TRUE(project.framegate({"approve", merged.folder}).exited(0));
  EXPECT_THAT(project.read("goldens/two.screen"), HasSubstr("second"));
}

TEST(CommandLine, DescribesItself) {
  const Project project;
  EXPECT_TRUE(parse_json(project.framegate({"schema"}).output, "").contains("properties"));
  EXPECT_TRUE(
      parse_json(project.framegate({"schema", "results"}).output, "")["properties"].contains(
          "stills"));
  EXPECT_THAT(project.framegate({"run", "--help"}).output, HasSubstr("Examples:"));
  project.write("complete.bash", project.framegate({"completions", "bash"}).output + R"(
COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _framegate; echo "${COMPREPLY[@]}")");
  const std::string complete = "bash complete.bash " + shell_quote(FRAMEGATE_PROGRAM);
  EXPECT_EQ(project.shell(complete + " app"), "approve\n");
  EXPECT_EQ(project.shell(complete + " run --sh"), "--shard\n");
  EXPECT_EQ(project.shell(complete + " run --kind t"), "timings\n");
}

}  // namespace
}  // namespace framegate::e2e
