#include "client/mock_upstream.h"

#include <boost/asio/post.hpp>

#include "async/loop.h"

namespace framegate {

MockUpstream::MockUpstream(std::string name, int port, MockReply reply,
                           std::shared_ptr<const Listeners<Heard>> listeners)
    : name_(std::move(name)),
      reply_(std::move(reply)),
      listeners_(std::move(listeners)),
      server_(port, [this](Incoming& request) { answer(request); }) {}

void MockUpstream::answer(Incoming& request) const {
  const auto announce = [&](const char* moment, Instant time) {
    boost::asio::post(event_loop(), [listeners = listeners_,
                                     message = Heard{name_, moment, request.body, request.headers,
                                                     time}] { listeners->tell(message); });
  };
  announce("request", request.arrived);
  Instant due = request.arrived + reply_.delay;
  request.pause_until(due);
  announce("first_chunk", Clock::now());
  request.begin(reply_.status, reply_.headers, std::nullopt);
  for (const std::string& chunk : reply_.chunks) {
    request.pause_until(due);
    request.write(chunk);
    due += reply_.interval;
  }
  announce("end", Clock::now());
}

}  // namespace framegate
