// Targets, and the steps that act on a page.

#include <gmock/gmock.h>

#include "tests/e2e/page_project.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;

testing::AssertionResult passes(const std::string& html, const std::string& steps,
                                const Files& files = {}) {
  return steps_project(html, steps, files).run().exited(0);
}

TEST(Targets, ReachThroughShadowRootsAndOtherOriginsFrames) {
  EXPECT_TRUE(
      passes(R"html(<button>Save draft</button><button>Save</button>
<label>Full name <input></label><input placeholder=Search><p data-testid=hint>Read <b>this</b></p>
<div id=host><template shadowrootmode=open><button onclick="this.append('!')">Deep</button></template></div>
<div style="height: 900px"></div><iframe id=pay></iframe>
<script>pay.src = `http://localhost:${location.port}/pay.html`</script>)html",
             R"(
- expect: { role: button, name: save, count: 2 }
- expect: { role: button, name: Save, exact: true, count: 1 }
- expect: { role: button, nth: 0, equals: Save draft }
- fill: { label: full NAME, value: Ada }
- expect: { role: textbox, name: Full name, value: Ada, focused: true }
- expect: { all: [placeholder: Search, { test_id: hint, equals: Read this }, not: { text: absent }] }
- click: { text: Deep }
- expect: { css: "#host button", equals: Deep! }
- click: { role: button, name: Pay, within: "#pay" }
- expect: { text: Pay true })",
             {{"pay.html", "<button onclick='this.append(` ${event.isTrusted}`)'>Pay</button>"}}));
}

TEST(Targets, SeeLabelsChangeAndLeaveThePagesOwnAlone) {
  EXPECT_TRUE(passes("<label id=tag for=a>Name</label><input id=a><input id=b>", R"(
- expect: { label: Name, css: "#a" }
- eval: tag.htmlFor = "b"
- expect: { role: textbox, name: Name, css: "#b" }
- expect: { js: b.labels instanceof NodeList })"));
}

TEST(Conditions, AScriptThatGivesNoAnswerIsNotFalse) {
  const Ran ran = page_project("<p>Hi", R"(
- { name: throws, browser: {}, steps: [{ expect: { not: { js: stor.error } }, timeout: 200ms }] }
- { name: answers, browser: {}, steps: [expect: { not: { all: [js: stor.error, js: "false"] } }] })")
                      .run();
  EXPECT_TRUE(ended(ran, "throws", "regression", {"stor is not defined"}));
  EXPECT_TRUE(ended(ran, "answers", "pass"));
}

TEST(Targets, ThoseThatCanNeverMatchAreMistakesInTheSuite) {
  const Ran ran = steps_project("<p>Hi", R"(
- expect: { role: buton, count: 0 }
- wait: 100ms
- scroll: bottom)")
                      .run();
  EXPECT_TRUE(ran.exited(2));
  EXPECT_THAT(ran.output,
              testing::AllOf(HasSubstr("Did you mean 'button'?"),
                             HasSubstr("No step waits for a time"), HasSubstr("{ to: bottom }")));
}

TEST(Targets, AnActionWaitsUntilItsTargetIsReady) {
  EXPECT_TRUE(
      passes(R"html(<button id=go disabled hidden onclick="this.append(' ', step)">Go</button>
<div id=veil style="position: fixed; inset: 0"></div>
<script>
  let step = 0;
  const steps = [() => (go.hidden = false), () => (go.disabled = false), () => veil.remove()];
  const timer = setInterval(() => (step < 3 ? steps[step++]() : clearInterval(timer)), 80);
</script>)html",
             "\n- click: button\n- expect: { css: button, equals: Go 3 }"));
}

TEST(Targets, AFailureSaysWhatWasWantedAndSeen) {
  const Ran ran = page_project(R"(<button>Save</button><a href=/>One</a> <a href=/>Two</a>
<i>Under</i><div id=veil style="position: fixed; inset: 0"></div>)",
                               R"(
- { name: two, browser: {}, steps: [click: a] }
- { name: none, browser: {}, steps: [{ click: { role: button, name: Safe }, timeout: 1s }] }
- { name: covered, browser: {}, steps: [{ click: i, timeout: 1s }] }
- { name: expected, browser: {}, steps: [{ expect: { css: a, count: 3 }, timeout: 1s }] })")
                      .run();
  EXPECT_TRUE(ran.exited(3));
  EXPECT_TRUE(ended(ran, "two", "broken", {"2 matches", "One", "Two"}));
  EXPECT_TRUE(ended(ran, "none", "broken", {"Safe", "nearest", "Save"}));
  EXPECT_TRUE(ended(ran, "covered", "broken", {"covered by", "veil"}));
  EXPECT_TRUE(ended(ran, "expected", "regression", {"2 matches"}));
  EXPECT_THAT(to_text(ran.scenario("none")["files"]), HasSubstr("last-screen.png"));
}

TEST(PageSteps, FillInAForm) {
  EXPECT_TRUE(
      passes(R"html(<input id=name value=Old><input id=day type=date><input id=box type=checkbox>
<select><option>Red<option value=g>Green</select><input id=file type=file><div id=rich contenteditable>x</div>
<button onclick="file.click()">Choose</button><p id=out></p>
<script>file.onchange = async () => (out.textContent = await file.files[0].text())</script>)html",
             R"(
- fill: { css: "#name", value: "It's \"new\"" }
- type: " é;"
- press: [Home, Shift+a]
- expect: { css: "#name", value: "AIt's \"new\" é;" }
- read: { css: "#name", save: typed }
- press: Control+a
- paste: pasted
- expect: { css: "#name", value: pasted }
- fill: { css: "#rich", value: "${{ typed }}" }
- expect: { js: "rich.textContent == ${{ typed }}" }
- fill: { css: "#day", value: 2025-02-03 }
- expect: { css: "#day", value: 2025-02-03 }
- check: "#box"
- check: "#box"
- expect: { css: "#box", checked: true }
- select: { css: select, value: Green }
- expect: { css: select, value: g }
- focus: button
- expect: { css: button, focused: true }
- upload: { css: "#file", files: a.txt }
- expect: { text: first file }
- upload: { css: button, files: b.txt }
- expect: { text: second file })",
             {{"a.txt", "first file"}, {"b.txt", "second file"}}));
}

TEST(PageSteps, UseTheMouse) {
  EXPECT_TRUE(passes(
      R"html(<p id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'dropped')">Card</p>
<p id=bin ondragover="event.preventDefault()" ondrop="this.append(event.dataTransfer.getData('text'))">Bin</p>
<p id=spot ondblclick="this.append('twice')" oncontextmenu="this.append('right')" onmouseenter="this.title = 'over'">.</p>
<input type=range value=50><div id=list style="height: 50px; overflow: auto"><div style="height: 500px"></div></div>
<div style="height: 2000px"></div>)html",
      R"(
- drag: { from: "#card", to: "#bin" }
- expect: { css: "#bin", contains: dropped }
- drag: { from: input, by: { x: 200 } }
- expect: { css: input, value: 100 }
- hover: "#spot"
- expect: { css: "#spot", attribute: { title: over } }
- click: { css: "#spot", clicks: 2 }
- click: { css: "#spot", button: right }
- expect: { css: "#spot", equals: .twiceright }
- scroll: { css: "#list", by: { y: 120 } }
- expect: { js: list.scrollTop == 120 }
- scroll: { to: bottom }
- expect: { js: scrollY > 1500 })"));
}

TEST(PageSteps, AnswerDialogsAndVisitPopUps) {
  const Project project = steps_project(
      R"html(<button onclick="this.append(prompt('Name?'), confirm('Sure?'))">Ask</button>
<a href=pop.html target=_blank rel=opener>Open</a><a href=pop.html id=next>Next</a>)html",
      R"(
- dialog: { text: Ada }
- click: button
- expect: { css: button, equals: AskAdafalse }
- click: { text: Open }
- popup: [still: pop-up, click: { text: Allow }]
- expect: { title: allowed }
- still: opener
- click: "#next"
- wait: { url: "**/pop.html" }
- back: {}
- reload: {}
- expect: { css: button, equals: Ask })",
      {{"pop.html",
        "<button onclick='opener.document.title = `allowed`; close()'>Allow</button>"}});
  EXPECT_TRUE(project.run({"--update-goldens"}).exited(0));
}

TEST(PageSteps, RoutesAnswerPatchHoldAndFail) {
  EXPECT_TRUE(passes(R"(<p id=out></p><script>
const get = (url) => fetch(url).then((r) => r.text()).catch(() => "failed").then((text) => (out.textContent = text));
</script>)",
                     R"(
- route: { url: "https://fonts.example/**", body: from outside }
- eval: get("https://fonts.example/a.css")
- expect: { text: from outside }
- route: { url: "**/data.json", patch: { "items.*.at": 0 } }
- eval: get("data.json")
- expect: { css: p, equals: '{"items":[{"at":0},{"at":0}]}' }
- route: { url: "**/slow", hold: slow, body: released }
- eval: void get("slow")
- route: { url: "**/data.json", fail: true, times: 1 }
- eval: get("data.json")
- expect: { text: failed }
- release: slow
- expect: { text: released }
- unroute: "**/data.json"
- unroute: "**/data.json"
- eval: get("data.json")
- expect: { text: "17" }
- route: { url: "**/odd", status: 419, body: expired }
- eval: get("odd")
- expect: { text: expired }
- route: { url: "**/late", delay: 200ms, body: "" }
- eval: { js: "async () => { const t = Date.now(); await get('late'); return Date.now() - t }", save: took }
- expect: { js: "${{ took }} >= 199" })",
                     {{"data.json", R"({"items": [{"at": 17}, {"at": 18}]})"}}));
}

TEST(PageSteps, NameWhatChromiumCannotDo) {
  const Project project =
      page_project(R"-(<button onclick="showOpenFilePicker()">Open</button>)-", R"(
- { name: picker, browser: {}, steps: [upload: { css: button, files: index.html }] }
- name: huge
  browser: {}
  steps: [route: { url: "**/huge", file: huge }, eval: void fetch("huge"), still: huge])");
  project.shell("truncate -s 65M huge");
  const Ran ran = project.run();
  EXPECT_TRUE(ended(ran, "picker", "broken", {"showOpenFilePicker"}));
  EXPECT_TRUE(ended(ran, "huge", "broken", {"more than 64 MiB"}));
}

TEST(PageSettings, ReachThePage) {
  const Ran ran = page_project("<meta name=viewport content='width=device-width'>", R"(
- name: phone
  browser:
    { mobile: true, viewport: 390x700, scale: 3, theme: dark, locale: de-DE, time_zone: Asia/Tokyo,
      reduced_motion: true, clock: "2025-03-04T10:00:00Z", cookies: { who: ada }, storage: { tour: done },
      init_script: "window.early = 1", cpu_throttle: 2, network: { latency: 100ms } }
  steps:
  - expect: { js: "innerWidth == 390 && devicePixelRatio == 3 && navigator.maxTouchPoints > 0" }
  - expect: { js: "matchMedia('(prefers-color-scheme: dark) and (prefers-reduced-motion)').matches" }
  - expect: { js: "new Date().toLocaleString() == '4.3.2025, 19:00:00'" }
  - expect: { js: "document.cookie == 'who=ada' && localStorage.tour == 'done' && early" }
  - expect: { js: "performance.getEntriesByType('navigation')[0].duration >= 100" }
  - expect: { js: navigator.onLine && navigator.userAgentData.mobile }
  - eval: localStorage.tour = 'again'
  - reload: {}
  - expect: { js: "localStorage.tour == 'again'" }
  - emulate: { network: { offline: true } }
  - expect: { js: "!navigator.onLine" }
- name: log in
  fixture: true
  browser: {}
  steps:
  - expect: { js: "!document.cookie && !localStorage.tour" }
  - eval: document.cookie = 'id=7'; localStorage.token = 'abc'
  - save_login: member
- name: member
  browser: { login: member }
  steps:
  - expect: { js: "document.cookie == 'id=7' && localStorage.token == 'abc'" }
  - eval: localStorage.clear(); location.replace("?out");
  - expect: { js: "location.search == '?out' && !localStorage.token" })")
                      .run();
  EXPECT_TRUE(ran.exited(0));
}

TEST(PageSettings, UncaughtErrorsAreReportedOrFail) {
  const Ran ran = page_project("<p>Hi</p><script>missing()</script>", R"(
- { name: reported, browser: {}, steps: [wait: p] }
- { name: failing, browser: { page_errors: fail }, steps: [wait: p] })")
                      .run();
  EXPECT_TRUE(ran.exited(1));
  EXPECT_TRUE(ended(ran, "reported", "pass"));
  EXPECT_THAT(to_text(ran.scenario("reported")["notes"]), HasSubstr("missing is not defined"));
  EXPECT_TRUE(ended(ran, "failing", "regression", {"missing is not defined"}));
}

TEST(PageSteps, AnAuditSeesAWriteAndRowsThatAreNotThere) {
  const Ran ran = page_project("<p class=old>a</p><p class=old>b</p><p id=live>c</p>", R"(
- name: clean
  browser: {}
  steps: [audit: { rows: p, unchanged: .old, count: 2, during: [eval: live.append(1)] }]
- name: written
  browser: {}
  steps: [audit: { rows: p, unchanged: .old, during: [eval: "document.querySelector('p').className = 'old'"] }]
- name: short
  browser: {}
  steps: [audit: { rows: p, unchanged: .old, count: 3, during: [eval: live.append(1)] }])")
                      .run();
  EXPECT_TRUE(ended(ran, "clean", "pass"));
  EXPECT_TRUE(ended(ran, "written", "regression"));
  EXPECT_TRUE(ended(ran, "short", "regression"));
}

TEST(PageSteps, AScriptMayGiveWhatLooksLikeAScreenshot) {
  EXPECT_TRUE(passes("", R"(
- eval: { js: "({ data: 'iVBORw0KGgo=' });", save: picture }
- expect: { js: "${{ picture.data }}.length == 12" })"));
}

TEST(PageSteps, AnInputAtTheEndOfAFlowNeedsUntilToo) {
  const Ran ran = page_project("", R"(
- { name: page, browser: {}, steps: [measure: { name: open_ms, do: { use: open } }] }
flows: { open: [wait: button, click: button] })")
                      .run();
  EXPECT_TRUE(ran.exited(2));
  EXPECT_THAT(ran.output, HasSubstr("'open_ms' needs `until`"));
}

}  // namespace
}  // namespace framegate::e2e
