#include <charconv>

#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

namespace framegate {
namespace {

std::string as_message(std::string_view text) {
  return replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A");
}

std::string as_property(std::string_view text) {
  return replace_all(replace_all(as_message(text), ":", "%3A"), ",", "%2C");
}

// A failed step's message begins with its file and line.
std::string place_of(const std::string& message) {
  const Strings parts = split(split(message, '\n')[0], ':');
  int line = 0;
  if (parts.size() > 2) {
    std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), line);
  }
  return line > 0 ? fmt::format("file={},line={},", as_property(parts[0]), line) : "";
}

}  // namespace

std::string github_annotations(const Results& results) {
  constexpr size_t most = 10;  // all that GitHub shows of a step
  std::string text;
  for (const std::string& notice : renderer_notices(results)) {
    text += fmt::format("::warning title=framegate::{}\n", as_message(notice));
  }
  std::vector<Failure> all = failures(results);
  if (all.size() > most) {
    Failure& last = all[most - 1];
    last.title = fmt::format("{} more failures", all.size() - (most - 1));
    last.text = "The job summary lists them.";
    all.resize(most);
  }
  for (const Failure& failure : all) {
    const bool excused = results.run.options.advisory && failure.status == Status::regression;
    text +=
        fmt::format("::{} {}title={}::{}\n", excused ? "warning" : "error", place_of(failure.text),
                    as_property(failure.title), as_message(shorten(failure.text, 4000)));
  }
  return text;
}

}  // namespace framegate
