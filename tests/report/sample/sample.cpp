#include "tests/report/sample/sample.h"

#include "base/text.h"
#include "judge/conclude.h"
#include "judge/still.h"
#include "tests/image/canvas/canvas.h"

namespace framegate {
namespace {

using image::rgb;

constexpr const char* screen_before = R"(framegate screen 40x5
cursor 4 2
|┌ Sessions (3) ────────────────────────┐
|│ build      Saved      漢字  12:00    │
|│ deploy     Waiting    <b>            │
|└──────────────────────────────────────┘
|>
0 2-13 bold fg=black bg=cyan
1 13-17 fg=green
1 24-27 wide
1 30-34 masked
2 2-7 italic underline=curly ul=#ff8800
2 13-19 dim
)";

std::string page_of(int rows, uint32_t button, unsigned seed) {
  image::Canvas page(640, 400);
  page.fill({0, 0, 120, 400}, rgb(0xf0f2f5)).fill({520, 12, 100, 28}, rgb(button));
  for (int row = 0; row < rows; ++row) {
    const int y = 60 + 36 * row;
    page.write({140, y + 12}, 200 + 30 * (rows - row), seed + rows - row)
        .fill({130, y + 35, 490, 1}, rgb(0xdddddd));
  }
  return page.png();
}

// In a fixed pattern, within 3% of `centre`.
std::vector<double> samples_around(double centre, int count, int phase = 0) {
  std::vector<double> samples(count);
  for (int index = 0; index < count; ++index) {
    samples[index] = centre * (1 + ((index + phase) * 7 % 13 - 6) / 200.0);
  }
  return samples;
}

class Maker {
 public:
  Maker(const fs::path& folder, int day) : run_{folder} {
    run_.results.run = {
        .id = fmt::format("run-{}", day),
        .tool = "1.0.0",
        .suite = "/project/framegate.yaml",
        .suite_hash = "5d41402abc4b2a76",
        .commit = fmt::format("{:08x}", 0x1badcafe + day * 0x9e3779b),
        .machine = {"Example CPU", 4, int64_t{16} << 30, "6.1"},
        .renderer = {{"chromium", "156"}},
        .segments = {
            {fmt::format("2030-01-{:02}T03:00:00Z", day), 42.5, 0.1, 1.2, {5.0, 5.1, 5.05}}}};
  }

  Results& results() { return run_.results; }

  ScenarioResult& scenario(const std::string& name, int samples = 1) {
    results().plan.push_back({.name = name, .family = name, .samples = samples});
    return results().scenarios.emplace_back(ScenarioResult{.name = name, .passes = samples});
  }

  std::string store(const std::string& file, std::string_view bytes) const {
    write_file(run_.path / file, bytes);
    return file;
  }

  StillResult& still(const std::string& name, StillVerdict verdict, const char* ending = ".png") {
    results().plan.back().stills.push_back(name);
    return results().stills.emplace_back(StillResult{.name = name,
                                                     .verdict = verdict,
                                                     .scenario = results().plan.back().name,
                                                     .golden = file_name_for(name) + ending,
                                                     .capture_hash = "1"});
  }

  StillResult& changed(const std::string& name, const std::string& before,
                       const std::string& after) {
    const bool screen = before.starts_with("framegate");
    StillResult& made = still(name, StillVerdict::changed, screen ? ".screen" : ".png");
    const Capture capture{.elements = {{"button.save", 520, 12, 100, 28}}, .bytes = after};
    const StillDifference found = compare_still({.golden = made.golden}, before, name, capture);
    made.pixels = found.pixels;
    made.message = found.message;
    made.regions = found.regions;
    made.expected = store("expected/" + made.golden, before);
    made.actual = made.candidate = store("goldens/" + made.golden, after);
    made.diff = store("diff/" + made.golden + (screen ? ".txt" : ""), found.diff);
    return made;
  }

  MetricResult& metric(const std::string& name, const char* unit, double centre, BudgetRule rule) {
    PlannedScenario& planned = results().plan.back();
    planned.metrics.push_back(name);
    const bool bytes = std::string_view(unit) == "bytes";
    return results().metrics.emplace_back(MetricResult{
        .name = name,
        .unit = unit,
        .samples = bytes ? std::vector{centre} : samples_around(centre, planned.samples),
        .scenario = planned.name,
        .deterministic = bytes,
        .rule = std::move(rule),
        .noise = bytes ? std::nullopt : std::optional(Noise{0.012, 0.04})});
  }

  RunFolder finish() {
    conclude(results());
    return run_;
  }

 private:
  RunFolder run_;
};

void add_stills(Maker& maker) {
  maker.scenario("pages").notes = {"the image /logo.png failed to load"};
  maker.changed("inbox", page_of(7, 0x2563eb, 0), page_of(8, 0xdc2626, 0)).golden_renderer = {
      {"chromium", "155"}};
  unsigned seed = 0;
  for (const char* name : {"settings", "profile", "pages"}) {
    seed += 10;
    maker.changed(name, page_of(6, 0x2563eb, seed), page_of(6, 0x4f46e5, seed));
  }
  maker.changed(
      "sessions", screen_before,
      replace_all(replace_all(screen_before, "Saved ", "Failed"), "17 fg=green", "18 fg=red"));
  StillResult& missing = maker.still(odd_name, StillVerdict::missing);
  missing.message = "it has no golden";
  missing.actual = missing.candidate = maker.store("goldens/odd #1?.png", page_of(2, 0, 5));
  StillResult& restless = maker.still("clock", StillVerdict::unsettled);
  restless.message = "it never came to rest";
  restless.regions = {{520, 12, 100, 28, "changed", "keeps changing", "span.clock"}};
  restless.actual = maker.store("clock.png", page_of(3, 0x16a34a, 6));
  maker.still("about", StillVerdict::same);
}

void add_metrics(Maker& maker) {
  constexpr int count = 20;
  maker.results().run.base = {.name = "main", .commit = "c0ffee"};
  maker.scenario("speed", count);
  const auto against = [&](const std::string& name, double head, double base) -> MetricResult& {
    MetricResult& metric = maker.metric(name, "ms", head, {.baseline = base, .margin = base / 2});
    const std::vector<double> others = samples_around(base, count, 4);
    Paired& paired = metric.paired.emplace();
    for (int index = 0; index < count; ++index) {
      paired.blocks.push_back({{metric.samples[index]}, {others[index]}});
    }
    return metric;
  };
  MetricResult& slower = against("open_ms", 134, 120);
  slower.parts = {{"script", 81}, {"style", 9}, {"layout", 28}, {"paint", 16}};
  slower.paired.value().base_parts = {{"script", 68}, {"style", 9}, {"layout", 27}, {"paint", 16}};
  against("echo_ms", 9.1, 9.1);
  against("search_ms", 41, 50);
  maker.scenario("bundle");
  maker.metric("bundle_bytes", "bytes", 51'420, {.baseline = 48'000, .margin = 2400});
}

void add_rounds(Maker& maker) {
  maker.scenario("start");
  for (int index = 0; index < 12; ++index) {
    const bool fresh = index < 6;
    const double wait = (fresh ? 90 : 20) + index * 37 % 29;
    maker.results().turns.push_back(
        {.scenario = "start",
         .label = fmt::format("{}-{}-{}", fresh ? "fresh" : "warm", index % 6 / 2, index % 2),
         .milestones = {{"accepted", wait / 4},
                        {"upstream", wait},
                        {"first_token", wait + 204},
                        {"done", wait + 240 + index}},
         .stages = {{"load", wait * 0.7}, {"index", wait * 0.5}, {"model", 236}}});
  }
}

}  // namespace

RunFolder failing_run(const fs::path& folder) {
  Maker maker(folder, 9);
  add_stills(maker);
  add_metrics(maker);
  add_rounds(maker);
  ScenarioResult& failed = maker.scenario("search");
  failed.status = Status::regression;
  failed.message = "framegate.yaml:41: expect: <b>no row</b> says 'Ready'\n  saw 'Waiting' for 5 s";
  failed.files = {maker.store("files/search/last-screen.screen", screen_before)};
  maker.results().files = {
      maker.store("app.log", "\x1b[32mup\x1b[0m </script><h1>/*script*/\xff\n")};
  maker.results().orphans = {{"old.png", "1"}};
  return maker.finish();
}

RunFolder nightly_run(const fs::path& folder, int night) {
  Maker maker(folder, night);
  maker.results().run.renderer["chromium"] = night < 4 ? "155" : "156";
  maker.results().run.machine.cores = night < 6 ? 2 : 4;
  maker.scenario("speed", 10);
  maker.metric("open_ms", "ms", (night < 4 ? 104 : 118) + night * 5 % 7, {.limit = 180});
  maker.metric("echo_ms", "ms", night == 5 ? 14 : 9 + night % 3 * 0.3, {.limit = 12});
  maker.scenario("bundle");
  maker.metric("bundle_bytes", "bytes", 46'000 + 40 * night * night, {.limit = 50'400});
  maker.results().files = {maker.store("app.log", "up\n")};
  return maker.finish();
}

void multiply_stills(Results& results, int count) {
  StillResult still = results.stills.at(0);
  for (int index = 0; index < count; ++index) {
    still.name = fmt::format("copy-{}", index);
    still.regions.at(0).description = fmt::format("moved by {} px down", index + 100);
    results.plan.at(0).stills.push_back(still.name);
    results.stills.push_back(still);
  }
}

}  // namespace framegate
