// Which pixels a viewport, element or full-page still holds.

#include <gmock/gmock.h>

#include "tests/e2e/page_project.h"
#include "tests/image/canvas/canvas.h"

namespace framegate::e2e {
namespace {

using image::Canvas;
using image::rgb;

bool has_begin_frame() {
  const Ran ran = steps_project("<p>Hi", "\n- wait: p").run();
  return ran.results["run"]["renderer"]["capture"] == "begin-frame";
}

// With begin-frame, and without.
class Framing : public testing::TestWithParam<bool> {
 protected:
  void shoot(const Project& project) {
    Arguments arguments = GetParam() ? Arguments() : project.without_begin_frame();
    arguments.emplace_back("--update-goldens");
    ran_ = project.run(arguments);
    ASSERT_TRUE(ran_.exited(0));
  }

  Canvas still(const std::string& name) const {
    return image::read_with_libpng(read_file(ran_.folder / "goldens" / (name + ".png"))).value();
  }

 private:
  Ran ran_;
};

INSTANTIATE_TEST_SUITE_P(BeginFrame, Framing, testing::Bool());

TEST_P(Framing, AFullPageHasAllThatIsLazyAndEachBarOnce) {
  const Project project = steps_project(
      R"(<style>body { margin: 0 } body > :not(script) { display: block; height: 100px; width: 100%; border: 0 }</style>
<header style="position: sticky; top: 0; background: #f00"></header>
<div style="height: 100vh; background: #0f0"></div>
<div style="height: 39100px"></div>
<img loading=lazy src=blue.svg>
<div style="content-visibility: auto"><div style="height: 100px; background: #ff0"></div></div>
<div id=watched></div>
<iframe id=inner></iframe>
<footer style="position: fixed; bottom: 0; background: #000"></footer>
<script>
  inner.src = `http://localhost:${location.port}/grey.html`;
  new IntersectionObserver(([entry]) => entry.isIntersecting && (watched.style.background = "#0ff"))
    .observe(watched);
  onresize = () => (window.resized = true);
</script>)",
      R"(
- still: { name: page, full_page: true }
  timeout: 120s
- expect: { js: "!window.resized && scrollY == 0" })",
      {{"blue.svg",
        "<svg xmlns='http://www.w3.org/2000/svg'><rect width='100%' height='100%' "
        "fill='#00f'/></svg>"},
       {"grey.html", "<body style='background: #888'>"}});
  if (!GetParam() || !has_begin_frame()) {
    EXPECT_TRUE(ended(project.run(project.without_begin_frame()), "page", "broken", {"blank"}));
    project.edit("index.html", "localhost", "127.0.0.1");
  }
  ASSERT_NO_FATAL_FAILURE(shoot(project));
  Canvas wanted(600, 40'000);
  for (const auto& [top, colour] : std::map<int, uint32_t>{{0, 0xff0000},
                                                           {100, 0x00ff00},
                                                           {200, 0x00ff00},
                                                           {300, 0x000000},
                                                           {400, 0x00ff00},
                                                           {39'600, 0x0000ff},
                                                           {39'700, 0xffff00},
                                                           {39'800, 0x00ffff},
                                                           {39'900, 0x888888}}) {
    wanted.fill({0, top, 600, 100}, rgb(colour));
  }
  Canvas seen = still("page");
  ASSERT_EQ(seen.size, wanted.size);
  for (int y = 0; y < wanted.size.height; ++y) {
    ASSERT_EQ(seen.at(300, y), wanted.at(300, y)) << "at " << y;
  }
}

TEST_P(Framing, AnElementIsWholeAtAnyScaleAndUnderABar) {
  const Project project = page_project(R"(<body style="margin: 0; background: #00f">
<header style="position: sticky; top: 0; height: 150px; background: #f00"></header>
<div style="height: 900.3px"></div>
<div id=card style="margin-left: 10.4px; width: 199.2px; height: 299.4px; background: #0f0"></div>
<div style="height: 900px"></div>)",
                                       R"(
- name: card
  matrix: { scale: [1, 1.5, 2, 2.625] }
  browser: { scale: "${{ scale }}" }
  steps:
  - still: view-${{ scale }}
  - still: { name: "card-${{ scale }}", of: "#card" }
  - scroll: { y: 1000 }
  - still: scrolled-${{ scale }})");
  ASSERT_NO_FATAL_FAILURE(shoot(project));
  for (const double scale : {1.0, 1.5, 2.0, 2.625}) {
    SCOPED_TRACE(scale);
    Canvas card = still(fmt::format("card-{:g}", scale));
    EXPECT_NEAR(card.size.width, 200 * scale, 0.9);
    EXPECT_NEAR(card.size.height, 300 * scale, 0.9);
    EXPECT_EQ(card.at(3, 3), rgb(0x00ff00));
    EXPECT_EQ(card.at(card.size.width - 4, card.size.height - 4), rgb(0x00ff00));
    EXPECT_EQ(still(fmt::format("view-{:g}", scale)).size.width, 600 * scale);
    Canvas scrolled = still(fmt::format("scrolled-{:g}", scale));
    EXPECT_EQ(scrolled.at(100 * scale, 100 * scale), rgb(0xff0000));
    EXPECT_EQ(scrolled.at(100 * scale, 200 * scale), rgb(0x00ff00));
  }
}

TEST_P(Framing, AStillFollowsAResizeAndKeepsAHover) {
  const Project project = steps_project(R"(<style>
body { margin: 0 } div { height: 50px; background: #00f } div:hover { background: #0f0 }
@media (width < 400px) { body { background: #f00 } }</style><div></div>)",
                                        R"(
- resize: 300x200
- still: narrow
- hover: div
- still: hovered
- still: { name: element, of: div }
- still: { name: full, full_page: true })");
  ASSERT_NO_FATAL_FAILURE(shoot(project));
  EXPECT_TRUE(still("narrow") == Canvas(300, 200, rgb(0xff0000)).fill({0, 0, 300, 50}, rgb(0xff)));
  for (const char* name : {"hovered", "element", "full"}) {
    EXPECT_EQ(still(name).at(5, 5), rgb(0x00ff00)) << name;
  }
}

TEST_P(Framing, APhoneShowsAWidePageZoomedOut) {
  const Project project = page_project(
      "<body style='margin: 0'><div style='margin-left: 50%; height: 4000px; background: #0f0'>",
      R"(
- name: phone
  browser: { mobile: true, viewport: 490x800, scale: 2 }
  steps: [still: view, still: { name: full, full_page: true }])");
  ASSERT_NO_FATAL_FAILURE(shoot(project));
  EXPECT_TRUE(still("view") == Canvas(980, 1600).fill({490, 0, 490, 1600}, rgb(0x00ff00)));
  EXPECT_TRUE(still("full") == Canvas(980, 4000).fill({490, 0, 490, 4000}, rgb(0x00ff00)));
}

TEST_P(Framing, AFullPageWaitsForDebouncedLoadingAndKeepsAHoverBelowTheFold) {
  const Project project = steps_project(R"(<style>
body { margin: 0 } div { height: 100px; margin-bottom: 900px } #last:hover { background: #00f }
</style><div></div><div id=lazy></div><div id=last></div><script>
let timer;
const load = () => Math.abs(lazy.getBoundingClientRect().top - 200) < 200 && (lazy.style.background = "#0f0");
onscroll = () => { clearTimeout(timer); timer = setTimeout(load, 100) };
</script>)",
                                        R"(
- hover: "#last"
- still: { name: page, full_page: true })");
  ASSERT_NO_FATAL_FAILURE(shoot(project));
  EXPECT_TRUE(still("page") == Canvas(600, 3000)
                                   .fill({0, 1000, 600, 100}, rgb(0x00ff00))
                                   .fill({0, 2000, 600, 100}, rgb(0x0000ff)));
}

TEST_P(Framing, AMaskCoversOnlyWhatShows) {
  const Project project = steps_project(R"(<style>
body { margin: 0 } ::backdrop { background: #000 } i { display: block; height: 70px }
</style><div style="height: 100px; overflow: auto"><i></i><i></i><i></i></div>)",
                                        "\n- still: { name: page, mask: i }");
  ASSERT_NO_FATAL_FAILURE(shoot(project));
  EXPECT_TRUE(still("page") == Canvas(600, 400).fill({0, 0, 600, 100}, rgb(0xff00ff)));
}

TEST(ElementStill, IsAnErrorWhereAPanelOrAFrameCutsItOff) {
  const Ran ran = page_project(R"(<div style="overflow-x: auto"><p style="width: 1200px">Wide</div>
<iframe srcdoc="<h1 style='height: 300px'>Tall</h1>"></iframe>)",
                               R"(
- { name: cut, browser: {}, steps: [still: { name: wide, of: p }, still: { name: tall, of: h1 }] })")
                      .run({"--update-goldens"});
  EXPECT_EQ(ran.verdicts("stills"), (Verdicts{{"tall", "error"}, {"wide", "error"}}));
}

TEST(FullPage, NamesAPanelThatScrollsInPlaceOfTheDocument) {
  const Ran ran = steps_project(R"(<body style="margin: 0">
<main id=panel style="height: 100vh; overflow: auto"><div style="height: 2000px"></div></main>)",
                                "\n- still: { name: page, full_page: true }")
                      .run({"--update-goldens"});
  EXPECT_TRUE(ran.exited(3));
  EXPECT_THAT(plain_text(ran.still("page")["message"]), testing::HasSubstr("panel"));
}

}  // namespace
}  // namespace framegate::e2e
