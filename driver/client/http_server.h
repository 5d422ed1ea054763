#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "client/http.h"

namespace framegate {

// One request to an HttpServer, and the way to answer it.
class Incoming {
 public:
  virtual ~Incoming() = default;

  std::string method;
  std::string target;
  Headers headers;  // names in lower case
  std::string body;
  Instant arrived;

  // Without a length, the body is sent in chunks.
  virtual void begin(int status, const Headers& reply_headers, std::optional<uint64_t> length) = 0;
  virtual void write(std::string_view bytes) = 0;
  // Waits, unless the server stops first.
  virtual void pause_until(Instant time) = 0;
};

// Serves on 127.0.0.1 until it is destroyed. Each connection has a thread, on which `handler`
// runs, so answers do not wait for the event loop. An exception closes the connection.
class HttpServer {
 public:
  // Port 0 takes a free one. Throws Broken.
  HttpServer(int port, std::function<void(Incoming&)> handler);
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  int port() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framegate
