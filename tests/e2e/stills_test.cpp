// When a page is at rest, and what must never become a golden.

#include <gmock/gmock.h>

#include "base/encoding.h"
#include "tests/e2e/page_project.h"

namespace framegate::e2e {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::Pair;

void expect_hard_pages_match_their_twins(const Project& project, const Arguments& how) {
  fs::copy(fs::path(FRAMEGATE_SOURCE) / "tests/e2e/hard", project.path(),
           fs::copy_options::recursive);
  Arguments plain = how;
  plain.insert(plain.end(), {"--var", "query=plain"});
  project.accept(plain);
  const Ran ran = project.run(how);
  EXPECT_TRUE(ran.exited(0));
  EXPECT_THAT(ran.verdicts("stills"), Each(Pair(testing::_, "same")));
  EXPECT_GE(ran.verdicts("stills").size(), 23);
}

TEST(Stills, HardPagesMatchTheirPlainTwins) {
  expect_hard_pages_match_their_twins(Project(), {});
}

TEST(Stills, HardPagesMatchWithoutBeginFrame) {
  const Project project;
  expect_hard_pages_match_their_twins(project, project.without_begin_frame());
  EXPECT_THAT(project.read("goldens/timer.png"), HasSubstr("capture=screenshot"));
}

TEST(Stills, APageThatNeverRestsIsUnsettledAndNamesTheElement) {
  for (const char* script : {"setInterval(tick, 500)", "setInterval(tick, 1000)",
                             "(function again() { tick(); setTimeout(again, 700) })()",
                             "(function again() { tick(); requestAnimationFrame(again) })()"}) {
    const Project project =
        steps_project(fmt::format("<h1>Steady</h1><p id=counter>0</p><script>const tick = () => "
                                  "++counter.textContent; {}</script>",
                                  script),
                      "\n- still: page\n  timeout: 3s");
    const Ran ran = project.run({"--update-goldens"});
    ASSERT_TRUE(ran.exited(1)) << script;
    EXPECT_EQ(ran.still("page")["verdict"], "unsettled");
    EXPECT_THAT(plain_text(ran.still("page")["regions"].at(0)["element"]), HasSubstr("counter"));
    EXPECT_TRUE(project.framegate({"approve", ran.folder}).exited(2));
  }
}

TEST(Stills, MessagesAtASteadyBeatMatterOnlyIfTheyShow) {
  const Project project = page_project(
      R"(<p id=counter>0</p><script>new Worker("beat.js").onmessage = () => ++counter.textContent</script>)",
      R"(
- { name: early, browser: {}, steps: [{ still: early, timeout: 4s }] }
- name: hidden
  browser: {}
  steps: [wait: { js: counter.textContent > 4 }, still: { name: hidden, hide: p }])",
      {{"beat.js", "postMessage(0); setInterval(() => postMessage(0), 500)"}});
  const Ran ran = project.run({"--update-goldens"});
  EXPECT_EQ(ran.verdicts("stills"), (Verdicts{{"early", "unsettled"}, {"hidden", "missing"}}));
  EXPECT_THAT(to_text(ran.still("early")["regions"]), HasSubstr("counter"));
}

TEST(Stills, LeaveNoAnimationBehindAndClicksEndNoToast) {
  const Project project = steps_project(R"(<style>
@keyframes bounce { to { translate: 0 9px } } .busy { animation: bounce 1s infinite }
@keyframes out { to { visibility: hidden } } aside { animation: out .3s 100s forwards }
</style><button id=save class=busy>Save</button><aside><button>Undo</button></aside>)",
                                        R"(
- click: { text: Undo }
- eval: setTimeout(() => save.className = "", 900), null
- still: page
- expect: { js: save.getAnimations().length == 0 })");
  EXPECT_TRUE(project.run({"--update-goldens"}).exited(0));
}

TEST(Stills, AFontThatIsNeverDeclaredIsAnErrorToo) {
  const Ran ran = page_project("<link rel=stylesheet href=fonts.css><p>Hi", R"(
- { name: sheet, browser: {}, steps: [still: sheet] }
- { name: script, browser: "${{ site.url }}/script.html", steps: [still: script] })",
                               {{"script.html", R"(<p>Hi<script>
new FontFace("Brand", 'url(gone.woff2)').load().then((face) => document.fonts.add(face), () => {})
</script>)"}})
                      .run({"--update-goldens"});
  EXPECT_EQ(ran.verdicts("stills"), (Verdicts{{"script", "error"}, {"sheet", "error"}}));
}

TEST(Stills, HidingAndMasksPassAStrictPolicyAndGreedyStyles) {
  const Project project = steps_project(
      R"(<meta http-equiv=Content-Security-Policy content="default-src 'self'">
         <link rel=stylesheet href=all.css><p id=a></p><p id=b></p><script src=tick.js></script>)",
      R"(
- expect: { js: "a.textContent > 0" }
- still: { name: page, hide: "#a", mask: "#b" }
- expect: "#a"
- goto: about:blank
- measure: { name: load_ms, do: { goto: "${{ site.url }}" }, until: { js: b.textContent > 0 }, budget: none })",
      {{"all.css",
        "* { visibility: visible !important; background: #eee !important; margin: 3px }"},
       {"tick.js", "setInterval(() => a.textContent = b.textContent = Math.random(), 50)"}});
  project.accept({"--samples", "1"});
  EXPECT_TRUE(project.run({"--samples", "1"}).exited(0));
}

TEST(Stills, AFontThatFailsIsAnErrorAndAnImageIsANote) {
  const Project project =
      page_project("<img src=gone.png>", R"(
- { name: image, browser: {}, steps: [still: image] }
- { name: font, browser: "${{ site.url }}/font.html", steps: [still: font] })",
                   {{"font.html",
                     "<style>@font-face { font-family: Brand; src: "
                     "url(gone.woff2) } p { font-family: Brand }</style><p>Hi"}});
  const Ran ran = project.run({"--update-goldens"});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(plain_text(ran.still("font")["message"]),
              testing::AllOf(HasSubstr("'Brand'"), HasSubstr("gone.woff2")));
  EXPECT_FALSE(fs::exists(ran.folder / "goldens/font.png"));
  EXPECT_THAT(to_text(ran.scenario("image")["notes"]), HasSubstr("gone.png"));
  EXPECT_TRUE(fs::exists(ran.folder / "goldens/image.png"));
}

TEST(Stills, AnErrorPageIsNeverAGoldenUnlessMeant) {
  const Ran ran = page_project("<a href='http://127.0.0.1:9999/'>Away</a>", R"(
- name: missing
  browser: { routes: [{ url: "**/", status: 404, body: <h1>No such page</h1> }] }
  steps: [still: missing, still: { name: meant, status: 404 }]
- { name: refused, browser: {}, steps: [click: a, still: refused] }
- { name: blank, browser: "about:blank", steps: [still: blank] })")
                      .run({"--update-goldens"});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_EQ(
      ran.verdicts("stills"),
      (Verdicts{
          {"blank", "error"}, {"meant", "missing"}, {"missing", "error"}, {"refused", "error"}}));
}

TEST(Stills, ACrashedOrStuckPageBreaksOnlyItsScenario) {
  const Project project = page_project("<button onclick='for (;;);'>Spin</button>", R"(
- { name: stuck, browser: {}, steps: [{ click: button, timeout: 2s }] }
- { name: crashed, browser: {}, steps: [run: "pkill -KILL -f 'type=[r]enderer'", still: crashed] }
- { name: sound, browser: {}, steps: [still: sound] })");
  const Ran ran = project.run({"--update-goldens", "--jobs", "1"});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_TRUE(ended(ran, "stuck", "broken", {"stuck in a loop"}));
  EXPECT_TRUE(ended(ran, "crashed", "broken", {"crashed"}));
  EXPECT_TRUE(fs::exists(ran.folder / "goldens/sound.png"));
}

TEST(Stills, ASeedAndAClockMakeAPageRepeatAndRepeatFindsOneThatDoesNot) {
  const Project project =
      page_project("<p id=a></p><script>a.append(Math.random(), ' ', Date.now())</script>", R"(
- { name: fixed, browser: { random_seed: 7, clock: 2025-01-01 }, steps: [still: fixed] }
- { name: loose, browser: {}, steps: [still: loose] })");
  const Ran ran = project.run({"--update-goldens", "--repeat", "3"});
  EXPECT_TRUE(ran.exited(1));
  EXPECT_EQ(ran.verdicts("stills"), (Verdicts{{"fixed", "missing"}, {"loose", "unsettled"}}));
  EXPECT_FALSE(ran.still("loose")["regions"].empty());
}

TEST(Stills, TheCaretStandsStillUnderForcedColours) {
  const Project project = page_project("<input autofocus style='font-size: 40px'>", R"(
- name: caret
  browser: { forced_colors: true }
  steps:
  - still: first
  - eval: new Promise((done) => setTimeout(done, 550))
  - still: { name: second, golden: first })");
  project.accept();
  EXPECT_TRUE(project.run().exited(0));
}

TEST(Stills, AnIndeterminateProgressBarStandsStill) {
  const Project project = steps_project("<progress></progress>", R"(
- still: first
- eval: new Promise((done) => setTimeout(done, 550))
- still: { name: second, golden: first })");
  project.accept();
  EXPECT_TRUE(project.run().exited(0));
}

TEST(Stills, ACssAnimationInsideAnSvgImageIsNeverTakenForRest) {
  const std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='30'><style>@keyframes blink { to "
      "{ opacity: 0 } } rect { animation: blink 1.6s steps(2) infinite }</style><rect width='90' "
      "height='30'/></svg>";
  const Ran ran =
      page_project(
          "<img id=spinner src=spinner.svg>", R"(
- { name: file, browser: {}, steps: [{ still: file, timeout: 4s }, still: { name: hidden, hide: img }] }
- { name: inline, browser: "${{ site.url }}/inline.html", steps: [{ still: inline, timeout: 4s }] })",
          {{"spinner.svg", svg},
           {"inline.html", "<p style='height: 30px; background: url(data:image/svg+xml;base64," +
                               to_base64(svg) + ")'>"}})
          .run({"--update-goldens"});
  EXPECT_EQ(ran.verdicts("stills"),
            (Verdicts{{"file", "unsettled"}, {"hidden", "missing"}, {"inline", "unsettled"}}));
  EXPECT_THAT(to_text(ran.still("file")["regions"]), HasSubstr("spinner"));
}

TEST(Stills, AChangeNamesItsRegionAndElement) {
  const Project project = steps_project(
      "<h1>Title</h1><button id=save style='border: 0; padding: 20px; background: "
      "#fff'>Save</button>",
      "\n- still: page");
  project.accept();
  project.edit("index.html", "#fff", "#cbcbcb");
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(1));
  const Json& still = ran.still("page");
  EXPECT_EQ(still["regions"].at(0)["kind"], "recoloured");
  EXPECT_THAT(plain_text(still["regions"].at(0)["element"]), HasSubstr("save"));
  for (const char* view : {"expected", "actual", "diff"}) {
    EXPECT_TRUE(fs::is_regular_file(ran.folder / plain_text(still[view]))) << view;
  }
}

}  // namespace
}  // namespace framegate::e2e
