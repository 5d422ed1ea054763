// Each line of the input damages sound results: two bytes pick a value, and the rest replaces it,
// as JSON or else as text. With no rest, the value is removed. All that reads results then runs.

#include "base/text.h"
#include "report/console.h"
#include "report/html.h"
#include "report/report.h"
#include "results/codec.h"
#include "review/check.h"
#include "tests/fuzz/require.h"
#include "tests/review/sample_results.h"

namespace framegate {
namespace {

void list_places(const Json& value, const Json::json_pointer& place,
                 std::vector<Json::json_pointer>& places) {
  if (value.is_structured()) {
    for (const auto& [key, part] : value.items()) {
      places.push_back(place / key);
      list_places(part, place / key, places);
    }
  }
}

void damage(Json& json, const std::string& line) {
  std::vector<Json::json_pointer> places;
  list_places(json, Json::json_pointer(), places);
  if (line.size() < 2 || places.empty()) {
    return;
  }
  const auto byte = [&](size_t at) { return size_t{static_cast<unsigned char>(line[at])}; };
  const Json::json_pointer& place = places[(byte(0) * 256 + byte(1)) % places.size()];
  const std::string text = line.substr(2, 200);
  if (text.empty()) {
    json.patch_inplace(Json::array({{{"op", "remove"}, {"path", place.to_string()}}}));
  } else {
    json[place] = Json::accept(text) ? Json::parse(text) : Json(text);
  }
}

void read_as_every_command(const std::string& file) {
  RunFolder run{.path = "/nonexistent"};
  Strings mistakes;
  decode(parse_json(file, "the input"), run.results, mistakes);
  inconsistencies(run.results);
  unpublishable(run.results);
  if (!mistakes.empty()) {
    return;
  }
  Results again;
  decode(encode(run.results), again, mistakes);
  require(mistakes.empty() && encode(again) == encode(run.results));
  for (const auto report : {markdown_report, junit_report, metrics_report, github_annotations}) {
    report(run.results);
  }
  console_report(run, {});
  html_report(run, {{&run.results, "a"}, {&again, "b"}});
  try {
    conclude(again);
  } catch (const BadInput&) {
    require(!inconsistencies(run.results).empty());
  }
}

}  // namespace
}  // namespace framegate

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace framegate;
  static const Json sound = encode(sample_results());
  constexpr size_t most_bytes = 400;
  Json json = sound;
  for (const std::string& line :
       split({reinterpret_cast<const char*>(data), std::min(size, most_bytes)}, '\n')) {
    damage(json, line);
  }
  read_as_every_command(to_text(json));
  return 0;
}
