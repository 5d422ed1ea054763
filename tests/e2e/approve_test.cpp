#include "small_suites.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;

void edit_results(const Ran& ran, const char* pointer, const Json& value) {
  Json results = ran.results;
  results[Json::json_pointer(pointer)] = value;
  write_file(ran.folder / "results.json", to_text(results));
}

TEST(Approve, TakesOnlyWhatTheGateRejects) {
  const Project project = screens_project();
  EXPECT_TRUE(project.framegate({"run"}).exited(1));
  ASSERT_TRUE(project.framegate({"approve"}).exited(0));
  project.write("one.txt", "other");
  project.edit("goldens/two.screen", "\n", "\r\n");
  const Ran update = project.run({}, {{"AF_UPDATE_GOLDENS", "1"}});
  EXPECT_TRUE(update.exited(0));
  EXPECT_EQ(update.verdicts("stills"), (Verdicts{{"one", "changed"}, {"two", "same"}}));
  EXPECT_FALSE(fs::exists(update.folder / "goldens/two.screen"));
  EXPECT_THAT(project.read("goldens/one.screen"), HasSubstr("first"));
  ASSERT_TRUE(project.framegate({"approve"}).exited(0));
  EXPECT_TRUE(project.run().exited(0));
}

TEST(Approve, FinishesAfterAnInterruptionAndRefusesAnEditedGolden) {
  const Project project = screens_project();
  const Ran ran = project.run();
  ASSERT_TRUE(project.framegate({"approve", ran.folder, "--only", "one"}).exited(0));
  EXPECT_FALSE(fs::exists(project.path() / "goldens/two.screen"));
  ASSERT_TRUE(project.framegate({"approve", ran.folder}).exited(0));

  fs::remove(project.path() / "goldens/one.screen");
  project.edit("goldens/two.screen", "second", "edited");
  EXPECT_THAT(project.framegate({"approve", ran.folder}).output,
              HasSubstr("changed since the run"));
  EXPECT_FALSE(fs::exists(project.path() / "goldens/one.screen"));
}

TEST(Approve, PrunesOnlyAfterAFullRun) {
  const Project project = screens_project();
  project.accept();
  project.shell("cp goldens/one.screen goldens/old.screen; echo notes > goldens/README");
  for (const Arguments& part : {Arguments{"--only", "show"}, {"--shard", "1/2"}}) {
    EXPECT_TRUE(project.framegate({"approve", project.run(part).folder, "--prune"}).exited(2));
  }
  const Ran full = project.run();
  EXPECT_TRUE(full.exited(0));
  EXPECT_THAT(full.output, HasSubstr("old.screen"));
  edit_results(full, "/problems/0", {{"status", "broken"}, {"message", "lost"}});
  EXPECT_TRUE(project.framegate({"approve", full.folder, "--prune"}).exited(2));
  edit_results(full, "/problems", Json::array());
  EXPECT_TRUE(project.framegate({"approve", full.folder, "--prune"}).exited(0));
  EXPECT_EQ(project.shell("LC_ALL=C ls goldens"), "README\none.screen\ntwo.screen\n");
}

TEST(Approve, PrunesNothingThatAVarHasRenamed) {
  const Project project = screens_project();
  project.edit("framegate.yaml", "scenarios:", "vars: { theme: light }\nscenarios:");
  project.edit("framegate.yaml", "still: ${{ file }}", "still: ${{ file }}-${{ theme }}");
  project.accept();
  const Ran dark = project.run({"--var", "theme=dark"});
  EXPECT_THAT(dark.output, testing::Not(HasSubstr("--prune")));
  EXPECT_TRUE(project.framegate({"approve", dark.folder, "--prune"}).exited(2));
  EXPECT_TRUE(project.run().exited(0));
}

TEST(Approve, RecordsOnlyLikeWithLike) {
  const Project project = figures_project();
  project.edit("framegate.yaml", "scenarios:", "vars: { size: 1 }\nscenarios:");
  const Ran small = project.run({"--record"});
  const Ran large = project.run({"--record", "--var", "size=9"});
  EXPECT_THAT(project.framegate({"approve", small.folder, large.folder, "--budgets"}).output,
              HasSubstr("cannot be pooled"));
  project.edit("framegate.yaml", "name: open_ms,", "name: open_ms, stat: p95,");
  EXPECT_THAT(project.framegate({"approve", small.folder, "--budgets"}).output,
              HasSubstr("now takes its p95 in ms"));
  EXPECT_FALSE(fs::exists(project.path() / "budgets"));
}

TEST(Approve, AForeignRunReachesOnlyTheGoldens) {
  const Project elsewhere = screens_project();
  const Ran ran = elsewhere.run();
  const Project project = screens_project();
  const auto approve = [&] { return project.framegate({"approve", ran.folder, "--prune"}); };
  const fs::path candidate = ran.folder / "goldens/one.screen";
  const fs::path outside = elsewhere.path() / "outside.screen";
  fs::copy_file(candidate, outside);

  edit_results(ran, "/stills/0/golden", "../escaped.screen");
  EXPECT_TRUE(approve().exited(2));
  edit_results(ran, "/stills/0/candidate", outside.string());
  EXPECT_THAT(approve().output, HasSubstr("outside the run folder"));
  edit_results(ran, "/orphans/0", {{"golden", "../one.txt"}, {"hash", ""}});
  EXPECT_THAT(approve().output, HasSubstr("no golden of this suite"));
  edit_results(ran, "/format", 1);
  fs::remove(candidate);
  fs::create_symlink(outside, candidate);
  EXPECT_THAT(approve().output, HasSubstr("outside the run folder"));
  EXPECT_TRUE(project.framegate({"check", ran.folder}).exited(2));
  EXPECT_EQ(project.shell("LC_ALL=C ls"), "framegate.yaml\none.txt\ntwo.txt\n");

  fs::remove(candidate);
  fs::copy_file(outside, candidate);
  EXPECT_TRUE(approve().exited(0));
  EXPECT_TRUE(fs::exists(project.path() / "goldens/one.screen"));
  EXPECT_FALSE(fs::exists(elsewhere.path() / "goldens"));

  fs::remove(ran.folder / "junit.xml");
  fs::create_symlink(outside, ran.folder / "junit.xml");
  EXPECT_TRUE(project.framegate({"report", ran.folder}).exited(0));
  EXPECT_THAT(read_file(outside), HasSubstr("framegate screen"));
}

TEST(Report, RefusesResultsThatLieInAnotherRunsFolder) {
  const Project project = screens_project();
  const Ran ran = project.run({"--update-goldens"});
  fs::copy_file(project.run().folder / "results.json", ran.folder / "other.json");
  const std::string before = read_file(ran.folder / "metrics.md");
  EXPECT_TRUE(project.framegate({"report", ran.folder / "other.json"}).exited(2));
  EXPECT_EQ(read_file(ran.folder / "metrics.md"), before);
}

TEST(Approve, RefusesUnequalStillsThatShareAGolden) {
  const Project project = screens_project();
  project.edit("framegate.yaml", "still: ${{ file }}",
               R"(still: { name: "${{ file }}", golden: both })");
  const Ran unequal = project.run({"--update-goldens"});
  EXPECT_TRUE(unequal.exited(1));
  EXPECT_TRUE(project.framegate({"approve", unequal.folder}).exited(2));
  project.write("two.txt", "first");
  project.accept();
  EXPECT_TRUE(project.run().exited(0));
}

TEST(Approve, RefusesAStillThatRepeatsDifferently) {
  const Project project = screens_project();
  project.edit("framegate.yaml", "cat ${{ file }}.txt", "test ${{ file }} = one || date +%N");
  const Ran ran = project.run({"--repeat", "2", "--update-goldens"});
  EXPECT_TRUE(ran.exited(1));
  EXPECT_EQ(ran.verdicts("stills"), (Verdicts{{"one", "missing"}, {"two", "unsettled"}}));
  EXPECT_EQ(ran.still("two")["regions"][0]["y"], 0);
  EXPECT_FALSE(fs::exists(ran.folder / "goldens/two.screen"));
  EXPECT_TRUE(project.framegate({"check", ran.folder}).exited(0));
  EXPECT_THAT(project.framegate({"approve", ran.folder}).output, HasSubstr("unsettled"));
}

TEST(Approve, PoolsChosenMetricsOfSeveralRuns) {
  const Project project = figures_project();
  const std::string kept = R"({"bundle_bytes": {"baseline": 7.0, "margin": 3.00})";
  project.write("budgets/baselines.json", kept + "}");
  const Ran first = project.run();
  project.write("open.json", R"({"ms": 200})");
  ASSERT_TRUE(project
                  .framegate({"approve", first.folder, project.run().folder, "--budgets", "--only",
                              "open_ms"})
                  .exited(0));
  const std::string text = project.read("budgets/baselines.json");
  EXPECT_TRUE(text.starts_with(kept));
  const Json entry = parse_json(text, "")["open_ms"];
  EXPECT_EQ(entry["baseline"], 150);
  EXPECT_EQ(entry["stddev"], 50);
  EXPECT_EQ(entry["runs"].size(), 2);
}

TEST(Approve, TakesStillsThatABuildListedIntoACheckoutThatWasNeverBuilt) {
  const auto listed = [](const Project& project) {
    project.edit("framegate.yaml", "[one, two]", "{ list: built.txt }");
    project.edit("framegate.yaml", "scenarios:", "build: [echo two > built.txt]\nscenarios:");
  };
  const Project elsewhere = screens_project();
  const Project project = screens_project();
  listed(elsewhere);
  listed(project);
  EXPECT_TRUE(project.framegate({"approve", elsewhere.run().folder, "--only", "show"}).exited(0));
  EXPECT_EQ(project.shell("ls goldens"), "two.screen\n");
}

TEST(Approve, ARunsVarsLeadNowhereOutsideTheSuitesFolder) {
  const Project project = screens_project();
  project.edit("framegate.yaml", "scenarios:", "vars: { set: a }\ngoldens: ${{ set }}\nscenarios:");
  const Ran ran = project.run({"--var", "set=b"});
  EXPECT_TRUE(project.framegate({"approve", ran.folder}).exited(0));
  EXPECT_TRUE(fs::exists(project.path() / "b/one.screen"));
  edit_results(ran, "/run/options/vars/set", "../escaped");
  EXPECT_THAT(project.framegate({"approve", ran.folder}).output, HasSubstr("leads outside"));
}

TEST(Approve, TakesANameThatAnArtifactCannotHold) {
  const Project project = screens_project();
  project.edit("framegate.yaml", "still: ${{ file }}", "still: ${{ file }}:9");
  const Ran ran = project.run({}, {{"GITHUB_ACTIONS", "true"}, {"AF_UPDATE_GOLDENS", "off"}});
  EXPECT_TRUE(ran.exited(1));
  EXPECT_EQ(project.shell("find " + ran.folder.string() + " -name '*:*'"), "");
  EXPECT_TRUE(project.framegate({"approve", ran.folder}).exited(0));
  EXPECT_TRUE(project.run().exited(0));
}

}  // namespace
}  // namespace framegate::e2e
