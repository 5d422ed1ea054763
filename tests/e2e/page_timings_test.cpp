// What a page's metrics hold. How closely times follow a delay is for bench/timings.

#include <gmock/gmock.h>

#include "tests/e2e/page_project.h"

namespace framegate::e2e {
namespace {

constexpr const char* page = R"(<h1 id=title>Ready</h1><p>Pushed down</p><script>
const work = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
onkeydown = () => setTimeout(async () => {
  performance.mark("begun");
  await (await fetch("data.json")).json();
  work(80);
  performance.measure("job", "begun");
  window.kept = Array.from({ length: 1e6 }, Math.random);
  title.textContent = "Done";
  title.style.height = "200px";
}, 40);
</script>)";

Project timed_project() {
  return steps_project(page, R"(
- measure:
    do: { press: a }
    until: { text: Done }
    budget: none
    metrics:
      key_ms: {}
      mark_ms: { from: { mark: begun } }
      decoded_ms: { from: { response: "**/data.json" } }
      shift: { value: layout_shift }
      tasks: { value: long_tasks }
      nodes: { value: dom_nodes }
      bytes: { value: bytes_transferred }
      heap: { value: js_heap }
      job: { value: { measure: job } }
      own: { value: { js: kept.length } }
- measure:
    do: { goto: / }
    budget: none
    metrics:
      load_ms: { from: navigation, until: { text: Ready } }
      paint: { value: largest_paint })",
                       {{"data.json", "[" + std::string(50'000, ' ') + "]"}});
}

void expect_true_figures(const Ran& ran) {
  ASSERT_TRUE(ran.exited(0));
  const auto value = [&](const char* name) { return ran.metric(name)["value"].get<double>(); };
  EXPECT_GE(value("decoded_ms"), 79);
  EXPECT_GT(value("mark_ms"), value("decoded_ms"));
  EXPECT_GE(value("key_ms"), value("mark_ms") + 38);
  EXPECT_GE(ran.metric("key_ms")["parts"]["script"], 40);
  EXPECT_GT(value("shift"), 0.01);
  EXPECT_GE(value("tasks"), 1);
  EXPECT_EQ(value("nodes"), 7);
  EXPECT_NEAR(value("bytes"), 50'300, 300);
  EXPECT_GT(value("heap"), 8e6);
  EXPECT_GE(value("job"), 79);
  EXPECT_EQ(value("own"), 1e6);
  EXPECT_GT(value("load_ms"), 0);
  EXPECT_GT(value("paint"), 0);
}

TEST(PageTimings, RunBetweenTheirMarks) {
  expect_true_figures(timed_project().run({"--samples", "2"}));
}

TEST(PageTimings, RunBetweenTheirMarksWithoutBeginFrame) {
  const Project project = timed_project();
  Arguments arguments = project.without_begin_frame();
  arguments.insert(arguments.end(), {"--samples", "2"});
  expect_true_figures(project.run(arguments));
}

TEST(PageTimings, AValueCoversTheWholeLifeOfAPageAndItsSlowBodies) {
  const Project project(Files{{"server.cjs", R"(
require("http").createServer(({ url }, response) => {
  response.writeHead(200, { "Content-Type": "text/html" });
  response.write(url != "/" ? " " : `<div id=top1></div><p>Text</p><script async src=slow></script><script>
    requestAnimationFrame(() => setTimeout(() => { top1.style.height = "200px"; fetch("/shifted") }));
    onload = async () => window.size = (await (await fetch("/body")).text()).length;
    </script>`);
  const later = { "/slow": 1500, "/body": 300 }[url] ?? 0;
  url == "/poll" || setTimeout(() => response.end("    "), later);
}).listen(process.argv[2], "127.0.0.1");)"},
                              {"framegate.yaml", R"(
services: { app: "node server.cjs ${{ app.port }}" }
scenarios:
- name: page
  samples: 1
  browser: ${{ app.url }}/
  steps:
  - measure:
      budget: none
      metrics: { shift: { value: layout_shift }, size: { value: { js: window.size || 0 } } }
  - eval: fetch("/poll").then((response) => response.text()), null
  - still: { name: polling, ignore_requests: "**/poll" })"}});
  const Ran ran = project.run({"--update-goldens"});
  ASSERT_TRUE(ran.exited(0));
  EXPECT_GT(ran.metric("shift")["value"], 0);
  EXPECT_EQ(ran.metric("size")["value"], 5);
}

TEST(PageTimings, AProfileIsAnExtraPassWithATrace) {
  const Project project = timed_project();
  const Ran ran = project.run({"--samples", "1", "--profile"});
  ASSERT_TRUE(ran.exited(0));
  EXPECT_EQ(ran.metric("key_ms")["samples"].size(), 1);
  const fs::path trace = ran.folder / plain_text(ran.scenario("page")["files"].at(0));
  EXPECT_FALSE(parse_json(read_file(trace), "the trace").at("traceEvents").empty());
}

TEST(PageTimings, AMarkThatHoldsAlreadyOrNeverComesIsAnError) {
  const Ran ran = page_project(page, R"(
- name: early
  browser: {}
  steps: [measure: { name: early_ms, do: { press: a }, until: { text: Ready } }]
- name: never
  browser: {}
  steps: [{ measure: { name: never_ms, do: { press: a }, until: { text: Never } }, timeout: 1s }])")
                      .run();
  EXPECT_TRUE(ran.exited(3));
  EXPECT_TRUE(ended(ran, "early", "broken", {"holds already"}));
  EXPECT_TRUE(ended(ran, "never", "broken", {"did not reach its mark"}));
}

TEST(PageTimings, ValuesOweNothingToAStillOrToTheConsole) {
  const Ran ran = steps_project("<p id=out>Hi</p>", R"(
- eval: void setTimeout(() => out.textContent = "Later", 900)
- still: page
- measure:
    budget: none
    do:
      eval: |
        const start = performance.now();
        console.log(Array.from({ length: 2e6 }, Math.random));
        while (performance.now() < start + 50);
        performance.measure("job", { start });
    metrics: { job_ms: { value: { measure: job } }, heap: { value: js_heap } })")
                      .run({"--update-goldens", "--samples", "1"});
  ASSERT_TRUE(ran.exited(0));
  EXPECT_GT(ran.metric("job_ms")["value"], 49);
  EXPECT_LT(ran.metric("heap")["value"], 8e6);
}

TEST(PageTimings, TheLargestPaintIncludesTheOneThatEndsTheMeasurement) {
  const Ran ran = page_project(R"(<p>Small</p><script>
setTimeout(() => document.body.insertAdjacentHTML("beforeend", "<h1>A far larger headline</h1>"), 300)
</script>)",
                               R"(
- name: page
  browser: about:blank
  steps:
  - measure: { name: paint_ms, do: { goto: "${{ site.url }}/" }, until: h1, value: largest_paint, budget: none })")
                      .run();
  ASSERT_TRUE(ran.exited(0));
  EXPECT_GT(ran.metric("paint_ms")["summary"]["min"], 300);
}

}  // namespace
}  // namespace framegate::e2e
