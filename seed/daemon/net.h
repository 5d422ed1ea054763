#pragma once

// All that the daemon needs of the network. Beast stays behind this header, because each
// translation unit that includes it takes many seconds to compile.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Boost names it
}

namespace switchyard {

using Loop = boost::asio::io_context;

struct Request {
  std::string method;
  std::string path;
  std::string body;
};

struct Response {
  unsigned status = 200;
  std::string type;
  std::string body;
};

enum class Frame { text, binary };

/// A WebSocket peer. It lives until the connection ends, so keep only weak pointers to it.
class Socket {
 public:
  using Receiver = std::function<void(Frame, std::string_view)>;

  virtual ~Socket() = default;
  /// Queues a message. A peer that falls too far behind is disconnected.
  virtual void send(Frame frame, std::shared_ptr<const std::string> message) = 0;

  void send(Frame frame, std::string message) {
    send(frame, std::make_shared<const std::string>(std::move(message)));
  }
};

struct Handlers {
  std::function<Response(const Request&)> request;
  /// Returns what receives the peer's messages. Throwing closes the socket with that reason.
  std::function<Socket::Receiver(const Request&, const std::shared_ptr<Socket>&)> socket;
};

/// Serves on loopback for as long as the loop runs. Returns the port, which is chosen if 0.
uint16_t serve(Loop& loop, uint16_t port, Handlers handlers);

struct StreamedReply {
  std::function<void(std::string_view)> chunk;
  /// `error` is empty on success.
  std::function<void(const std::string& error)> done;
};

/// Posts JSON to an http:// URL and hands over the reply's body as it arrives.
void post_streaming(Loop& loop, const std::string& url, std::string body, StreamedReply reply);

}  // namespace switchyard
