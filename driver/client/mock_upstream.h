#pragma once

#include <vector>

#include "base/listeners.h"
#include "client/heard.h"
#include "client/http_server.h"

namespace framegate {

struct MockReply {
  int status = 200;
  Headers headers;
  Duration delay{};  // from the request to the first chunk
  std::vector<std::string> chunks;
  Duration interval{};  // between chunks
};

// Stands for a slow service that the app calls: answers every request alike, after a set delay.
class MockUpstream {
 public:
  // `listeners` hear each request at its three moments, on the event loop.
  MockUpstream(std::string name, int port, MockReply reply,
               std::shared_ptr<const Listeners<Heard>> listeners);

 private:
  void answer(Incoming& request) const;

  std::string name_;
  MockReply reply_;
  std::shared_ptr<const Listeners<Heard>> listeners_;
  HttpServer server_;
};

}  // namespace framegate
