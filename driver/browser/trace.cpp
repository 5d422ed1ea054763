#include "browser/trace.h"

namespace framegate {

void begin_trace(Page& page, Deadline deadline) {
  const Json categories = {"devtools.timeline",
                           "disabled-by-default-devtools.timeline",
                           "disabled-by-default-v8.cpu_profiler",
                           "v8.execute",
                           "blink.user_timing",
                           "loading",
                           "cc",
                           "toplevel"};
  page.tab().call(
      "Tracing.start",
      {{"transferMode", "ReturnAsStream"}, {"traceConfig", {{"includedCategories", categories}}}},
      deadline);
}

std::string end_trace(Page& page, Deadline deadline) {
  Tab& tab = page.tab();
  Json stream;
  const auto subscription = tab.listen([&](const std::string& method, const Json& params) {
    stream = method == "Tracing.tracingComplete" ? params.at("stream") : stream;
  });
  tab.call("Tracing.end", Json::object(), deadline);
  if (!tab.wait_until([&] { return !stream.is_null(); }, deadline)) {
    throw Broken("Chromium did not finish its trace in time");
  }
  std::string trace;
  for (bool ended = false; !ended;) {
    const Json piece = tab.call("IO.read", {{"handle", stream}}, deadline);
    trace += piece.at("data").get<std::string>();
    ended = piece.at("eof");
  }
  return trace;
}

}  // namespace framegate
