#include "client/static_server.h"
#include "small_suites.h"
#include "worker/readiness.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;

constexpr const char* commit_all = "git init -q -b main; git add -A; git commit -qm base";

std::string paired_verdict(const Ran& ran, const std::string& metric) {
  return ran.metric(metric).at("paired").at("verdict");
}

TEST(Against, CatchesASlowdownInsideItsBudgetAndTouchesNothing) {
  const Project project = figures_project();
  project.accept();
  project.shell(commit_all);
  project.write("open.json", R"({"ms": 110})");
  const std::string state = "find . -type f -exec cksum {} + | sort";
  const std::string before = project.shell(state);
  const Ran ran = project.run({"--against", "HEAD"});
  EXPECT_TRUE(ran.exited(1));
  EXPECT_THAT(ran.output, HasSubstr("10% slower (10% to 10%)"));
  EXPECT_EQ(ran.metric("bundle_bytes")["verdict"], "within");
  EXPECT_THAT(ran.results["run"]["commit"].get<std::string>(), testing::EndsWith("-dirty"));
  EXPECT_EQ(project.shell(state), before);
  EXPECT_TRUE(project.framegate({"check", ran.folder}).exited(0));
}

TEST(Against, ANewStepLeavesTheEarlierOnesPaired) {
  const Project base = figures_project();
  const Project head = figures_project();
  head.write("new.json", R"({"ms": 5})");
  head.edit("framegate.yaml", "  - name: bundle", R"(
      - measure: { name: added_ms, do: { run: [cat, new.json] }, value: { json: ms } }
  - name: fresh
    steps:
      - measure: { name: fresh_ms, do: { run: [cat, new.json] }, value: { json: ms } }
  - name: bundle)");
  const Ran ran = head.run({"--against", base.path(), "--only", "open", "--only", "fresh"});
  EXPECT_TRUE(ran.exited(0));
  EXPECT_EQ(paired_verdict(ran, "open_ms"), "same");
  EXPECT_EQ(paired_verdict(ran, "added_ms"), "new");
  EXPECT_EQ(paired_verdict(ran, "fresh_ms"), "new");
  EXPECT_TRUE(head.framegate({"check", ran.folder}).exited(0));
}

TEST(Against, ABaseThatCannotBeBuiltOrStartedBreaksTheRun) {
  const Project empty;
  for (const char* need : {"build: [cat open.json]", "setup: [{ run: cat open.json }]"}) {
    const Project head = figures_project();
    head.write("framegate.yaml", need + head.read("framegate.yaml"));
    const Ran ran = head.run({"--against", empty.path()});
    EXPECT_TRUE(ran.exited(3));
    EXPECT_THAT(ran.output, HasSubstr("the base"));
  }
}

TEST(Against, ASlowFirstPassAndASteadyDriftAreNoFinding) {
  const Project project = figures_project();
  // One tree alone is slow on its first pass after each start; both grow slower with every pass.
  project.write("open.sh", R"(
echo >> "$1/passes"; passes=$(wc -l < "$1/passes")
if [ "$passes" = 1 ] && [ -e cold ]; then passes=900; fi
echo "{\"ms\": $((100 + 5 * passes))}")");
  project.edit("framegate.yaml", "[cat, open.json]", R"([sh, open.sh, "${{ work }}"])");
  const fs::path base = project.spare_path();
  fs::copy(project.path(), base);
  project.write("cold", "");
  EXPECT_EQ(paired_verdict(project.run({"--against", base, "--only", "open"}), "open_ms"), "same");
}

TEST(Against, AnAdvantageOfGoingFirstFallsToBothTreesAlike) {
  const Project project = figures_project();
  // Without a fence both trees see one file, and the first pair's first pass is always slow.
  project.write("open.sh", R"(
[ "$2" -ge 0 ] && echo >> "$1/passes"
echo "{\"ms\": $(($(cat "$1/passes" | wc -l) % 4 == 1 ? 150 : 100))}")");
  project.edit("framegate.yaml", "[cat, open.json]",
               R"([sh, open.sh, "${{ suite }}", "${{ sample }}"])");
  project.edit("framegate.yaml", "scenarios:", "against: { time_limit: 1ms }\nscenarios:");
  const Ran ran = project.run({"--against", ".", "--only", "open", "--fence", "none"});
  int lead = 0;
  for (const Json& block : ran.metric("open_ms")["paired"]["blocks"]) {
    lead += std::count(block["head"].begin(), block["head"].end(), 150);
    lead -= std::count(block["base"].begin(), block["base"].end(), 150);
  }
  EXPECT_LE(std::abs(lead), 1);
  EXPECT_EQ(ran.metric("open_ms")["summary"]["max"], 150);
  EXPECT_EQ(paired_verdict(ran, "open_ms"), "unsure");
}

TEST(Against, RefusesAFixedPortThatBothTreesWouldShare) {
  const Project project = figures_project();
  project.edit("framegate.yaml",
               "scenarios:", "services: { a: { serve: ., port: 8123 } }\nscenarios:");
  const Ran ran = project.run({"--against", ".", "--only", "open", "--fence", "none"});
  EXPECT_TRUE(ran.exited(2));
  EXPECT_THAT(ran.output, HasSubstr("cannot have a fixed `port`"));
}

TEST(Against, AServerOutsideTheFenceIsNotItsOwnBase) {
  const Project project = figures_project();
  const int port = free_port();
  const StaticServer outside(project.path(), port);
  project.write("framegate.yaml", fmt::format(R"(
fence: {{ network: host }}
scenarios:
  name: open
  steps:
    - measure:
        {{ name: open_ms, do: {{ http: "http://127.0.0.1:{}/open.json" }}, value: {{ json: ms }} }}
)",
                                              port));
  project.accept();
  project.shell(commit_all);
  project.write("open.json", R"({"ms": 1000})");
  const Ran ran = project.run({"--against", "HEAD"});
  EXPECT_TRUE(ran.exited(1));
  EXPECT_EQ(paired_verdict(ran, "open_ms"), "new");
}

TEST(Calibrate, GivesLaterRunsTheirNoiseFloor) {
  const Project project = figures_project();
  project.edit("framegate.yaml", "scenarios:", "against: { time_limit: 1ms }\nscenarios:");
  project.accept();
  project.shell(commit_all);
  EXPECT_THAT(project.framegate({"check", "--publishable", project.run().folder}).output,
              HasSubstr("no noise floor for open_ms"));
  const Ran calibration = project.framegate({"calibrate"});
  EXPECT_TRUE(calibration.exited(0));
  EXPECT_THAT(calibration.output, HasSubstr("catches"));
  const Ran ran = project.run();
  EXPECT_EQ(ran.metric("open_ms")["noise"], Json({{"floor", 0}, {"detectable", 0.03}}));
  EXPECT_EQ(project.shell("git status --porcelain"), "");

  EXPECT_TRUE(project.framegate({"calibrate", "--only", "bundle"}).exited(0));
  EXPECT_EQ(project.run().metric("open_ms")["noise"], ran.metric("open_ms")["noise"]);
}

}  // namespace
}  // namespace framegate::e2e
