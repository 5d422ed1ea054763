#include "worker/mock.h"

#include "base/error.h"
#include "base/text.h"

namespace framegate {

Shape mock_shape() {
  using namespace shape;
  return map({
                 {"delay", duration(), "From each request to the start of its answer", "0"},
                 {"status", at_least(200), "Of the answer", "200"},
                 {"headers", dict(text()), "Of the answer"},
                 {"json", any(), "Answer with this"},
                 {"stream", list(text()), "Answer with these pieces of text"},
                 {"events", list(any()), "Answer with these, each as a server-sent event"},
                 {"interval", duration(), "Between pieces or events", "0"},
             })
      .checked([](const Json& mock) {
        if (mock.count("json") + mock.count("stream") + mock.count("events") > 1) {
          throw BadInput("a mock has one answer: `json`, `stream` or `events`");
        }
      });
}

MockReply mock_reply(const Json& mock) {
  MockReply reply{.status = mock.at("status"),
                  .headers = {{"content-type", "text/plain; charset=utf-8"}},
                  .delay = from_ms(mock.at("delay")),
                  .chunks = mock.value("stream", std::vector<std::string>()),
                  .interval = from_ms(mock.at("interval"))};
  if (mock.contains("json")) {
    reply.headers["content-type"] = "application/json";
    reply.chunks = {to_text(mock.at("json"))};
  }
  for (const Json& event : mock.value("events", Json::array())) {
    reply.headers["content-type"] = "text/event-stream";
    reply.chunks.push_back("data: " + replace_all(plain_text(event), "\n", "\ndata: ") + "\n\n");
  }
  for (const auto& [name, value] : mock.value("headers", Headers())) {
    reply.headers[lower_case(name)] = value;
  }
  return reply;
}

}  // namespace framegate
