#include "judge/golden.h"
#include "small_suites.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;

Project pages_project() {
  return Project(Files{{"one.html", "<body style='background: #808080'>One"},
                       {"two.html", "<body style='background: #808080'>Two"},
                       {"framegate.yaml", R"(
services: { site: { serve: . } }
scenarios:
  - name: show
    matrix: { page: [one, two] }
    browser: { url: "${{ site.url }}/${{ page }}.html", viewport: 200x100 }
    steps: [still: "${{ page }}"]
)"}});
}

TEST(Goldens, OneRealChangeAndOneWithinToleranceGiveOneCandidate) {
  const Project project = pages_project();
  project.accept();
  project.edit("one.html", "#808080", "#818181");
  project.edit("two.html", "#808080", "#888080");
  const Ran update = project.run({"--update-goldens"});
  EXPECT_TRUE(update.exited(0));
  EXPECT_EQ(find_files(update.folder, "goldens/*").size(), 1);
  EXPECT_EQ(project.framegate({"approve", update.folder}).output, "updated two.png\n");
  EXPECT_TRUE(project.framegate({"check", update.folder}).exited(0));
}

TEST(Goldens, RepeatNamesAPageThatComesOutOtherwise) {
  const Project project = pages_project();
  project.edit("two.html", "Two", "<p id=luck></p><script>luck.append(Math.random())</script>");
  const Ran ran = project.run({"--repeat", "2", "--update-goldens"});
  EXPECT_TRUE(ran.exited(1));
  EXPECT_EQ(ran.verdicts("stills"), (Verdicts{{"one", "missing"}, {"two", "unsettled"}}));
  EXPECT_EQ(ran.still("two")["regions"][0]["element"], "p#luck");
}

TEST(Goldens, WhatOnlyTheRendererMovedIsDriftAndAnEditIsStillCaught) {
  // Goldens as an older Chromium might have left them: in another shade, and marked as its own.
  const Project project = pages_project();
  const Project older = pages_project();
  older.shell("sed -i s/808080/909090/ *.html");
  older.accept();
  for (const std::string golden : {"goldens/one.png", "goldens/two.png"}) {
    project.write(golden, make_candidate(golden, older.read(golden), {{"chromium", "100"}}));
  }
  project.shell("git init -q -b main; git add -A; git commit -qm base");

  const Ran alone = project.run();
  EXPECT_TRUE(alone.exited(1));
  EXPECT_LT(alone.output.find("made the goldens: chromium 100 is now"),
            alone.output.find("FAILED"));

  project.edit("two.html", "Two", "Edited");
  const Ran edited = project.run({"--against-on-drift"});
  EXPECT_TRUE(edited.exited(1));
  EXPECT_THAT(edited.output, HasSubstr("Comparing with the merge base"));
  EXPECT_EQ(edited.verdicts("stills"), (Verdicts{{"one", "drifted"}, {"two", "changed"}}));
  EXPECT_TRUE(project.framegate({"check", edited.folder}).exited(0));

  // Neither a pushed branch nor a clone that lacks the main one is its own base.
  project.shell(
      "git switch -qc topic; git commit -qam edit; git remote add origin .; git fetch -q;"
      "git branch -qu origin/topic; git remote set-head origin -d");
  EXPECT_TRUE(project.run({"--against-on-drift"}).exited(1));
  project.shell("git branch -m main old; git branch -qrd origin/main");
  EXPECT_TRUE(project.run({"--against-on-drift"}).exited(3));

  // A golden that the change itself replaced is no longer the base's.
  project.edit("two.html", "Edited", "Two");
  project.write("goldens/two.png", project.read("goldens/one.png"));
  EXPECT_EQ(project.run({"--against", "old"}).verdicts("stills"),
            (Verdicts{{"one", "drifted"}, {"two", "changed"}}));
}

}  // namespace
}  // namespace framegate::e2e
