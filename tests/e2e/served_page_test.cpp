// Pages whose server is slow, streams, or lets them cache.

#include <gmock/gmock.h>

#include "tests/e2e/page_project.h"

namespace framegate::e2e {
namespace {

constexpr const char* server = R"(
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
require("http").createServer(async ({ url }, response) => {
  const type = { "/events": "text/event-stream", "/logo": "image/svg+xml" }[url] ?? "text/html";
  await sleep(url == "/slow" ? 500 : 0);
  response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=600" });
  for (let piece = 0; piece < ({ "/events": 8, "/stream": 8 }[url] ?? 0); ++piece) {
    response.write("x".repeat(10000));
    await sleep(50 + 30 * (piece % 3));
  }
  response.end(url == "/logo" ? '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' : `<a href=slow>Next</a><p id=out></p>
    <script>const read = async (url) => {
      const reader = (await fetch(url)).body.pipeThrough(new TextDecoderStream()).getReader();
      for (let size = 0, piece; !(piece = await reader.read()).done; ) out.textContent = Math.floor((size += piece.value.length) / 10000);
    }</script><img id=logo src=logo>`);
}).listen(process.argv[2], "127.0.0.1");)";

Project served(const std::string& scenarios) {
  return Project(Files{{"server.cjs", server}, {"framegate.yaml", R"(
services: { app: "node server.cjs ${{ app.port }}" }
defaults: { browser: { url: "${{ app.url }}/", viewport: 200x100 }, samples: 1 }
scenarios:)" + scenarios}});
}

TEST(ServedPages, AScriptWaitsForANavigationThatIsUnderWay) {
  EXPECT_TRUE(served(R"(
- name: page
  browser: {}
  steps: [click: a, sleep: 100ms, eval: window.ran = location.pathname, expect: { js: "window.ran == '/slow'" }])")
                  .run()
                  .exited(0));
}

TEST(ServedPages, ARouteSeesWhatThePageHasCached) {
  EXPECT_TRUE(served(R"(
- name: page
  browser: {}
  steps:
  - expect: { js: logo.naturalWidth == 9 }
  - route: { url: "**/logo", fail: true }
  - goto: ${{ app.url }}/other
  - expect: { js: logo.complete && logo.naturalWidth == 0 })")
                  .run()
                  .exited(0));
}

TEST(ServedPages, AStillWaitsForEventsThatAreReadThroughFetch) {
  const Project project = served(R"(
- { name: page, browser: {}, steps: [eval: out.textContent = 8, still: answer] })");
  project.accept();
  project.edit("framegate.yaml", "out.textContent = 8", "void read('events')");
  EXPECT_TRUE(project.run().exited(0));
}

TEST(ServedPages, BytesCountAStreamAndTheResponseThatEndsTheMeasurement) {
  const Ran ran = served(R"(
- name: page
  browser: {}
  steps:
  - measure: { name: stream, do: { eval: void read('stream') }, value: bytes_transferred, budget: none }
  - measure:
      name: last
      do: { eval: "void fetch('slow').then((response) => response.text());" }
      until: { response: "**/slow" }
      value: bytes_transferred
      budget: none)")
                      .run();
  ASSERT_TRUE(ran.exited(0));
  EXPECT_GT(ran.metric("stream")["value"], 80'000);
  EXPECT_GT(ran.metric("last")["value"], 0);
}

}  // namespace
}  // namespace framegate::e2e
