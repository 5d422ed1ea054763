#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "client/http.h"

namespace framegate {

// A WebSocket client. One task may receive while any number send. Failures throw Broken.
class WebSocket {
 public:
  struct Received {
    std::string text;
    Instant time;
  };

  // A ws:// URL, or the http:// one that it stands for.
  WebSocket(const std::string& url, const Headers& headers, Deadline deadline);
  ~WebSocket();
  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;

  // Returns when it began to write.
  Instant send(std::string_view message, bool binary, Deadline deadline);

  // Throws when the connection has ended, with the reason.
  Received receive();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framegate
