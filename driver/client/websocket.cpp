#include "client/websocket.h"

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "async/loop.h"
#include "base/error.h"
#include "base/text.h"
#include "client/connection.h"

namespace framegate {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;

constexpr size_t max_message_bytes = size_t{256} << 20U;

// Beast's blocking calls on a Connection, where blocking lets other tasks run. Writes only queue,
// so a pong from the reading task cannot land inside another task's frame.
class Transport {
 public:
  using executor_type = asio::io_context::executor_type;

  Transport(const Address& address, Deadline deadline)
      : connection(address, deadline), read_deadline(deadline) {}

  static executor_type get_executor() { return event_loop().get_executor(); }

  template <typename Buffers>
  size_t read_some(const Buffers& buffers, beast::error_code& failure) {
    const asio::mutable_buffer first = beast::buffers_front(buffers);
    const size_t count =
        flush(read_deadline)
            ? connection.read({static_cast<char*>(first.data()), first.size()}, read_deadline)
            : 0;
    failure = count == 0 ? beast::error_code(asio::error::eof) : beast::error_code();
    return count;
  }

  template <typename Buffers>
  size_t write_some(const Buffers& buffers, beast::error_code& failure) {
    failure = {};
    queued_ += beast::buffers_to_string(buffers);
    return asio::buffer_size(buffers);
  }

  // Beast asks that these exist, and calls only the two above.
  template <typename Buffers>
  size_t read_some(const Buffers& buffers);
  template <typename Buffers>
  size_t write_some(const Buffers& buffers);

  bool flush(Deadline deadline) {
    return queued_.empty() || connection.write(std::exchange(queued_, {}), deadline);
  }

  friend void teardown(beast::role_type /*role*/, Transport& transport,
                       beast::error_code& failure) {
    transport.flush(Deadline::after(1s));
    failure = {};
  }

  Connection connection;
  Deadline read_deadline;

 private:
  std::string queued_;
};

}  // namespace

struct WebSocket::State {
  State(const Address& address, Deadline deadline) : stream(address, deadline) {}

  beast::websocket::stream<Transport, false> stream;
};

WebSocket::WebSocket(const std::string& url, const Headers& headers, Deadline deadline) {
  const Address address = parse_address(url);
  if (address.scheme != "ws" && address.scheme != "http") {
    throw BadInput("a WebSocket's URL begins with ws:// or http://, and {} does not", shorten(url));
  }
  state_ = std::make_unique<State>(address, deadline);
  auto& stream = state_->stream;
  stream.auto_fragment(false);
  stream.read_message_max(max_message_bytes);
  stream.set_option(
      beast::websocket::stream_base::decorator([headers](beast::websocket::request_type& request) {
        for (const auto& [name, value] : headers) {
          request.set(name, value);
        }
      }));
  beast::websocket::response_type response;
  beast::error_code failure;
  stream.handshake(response, address.host + ":" + address.port, address.target, failure);
  if (failure == beast::websocket::error::upgrade_declined) {
    throw Broken("{} is not a WebSocket: it gave status {}", shorten(url), response.result_int());
  }
  if (failure) {
    throw Broken("cannot open the WebSocket {}: {}", shorten(url),
                 deadline.passed() ? "no answer came in time" : failure.message());
  }
  stream.next_layer().read_deadline = Deadline::never();
}

WebSocket::~WebSocket() = default;

Instant WebSocket::send(std::string_view message, bool binary, Deadline deadline) {
  auto& stream = state_->stream;
  beast::error_code failure;
  stream.binary(binary);
  stream.write(asio::buffer(message), failure);
  const Instant began = Clock::now();
  if (failure || !stream.next_layer().flush(deadline)) {
    throw Broken("cannot send: {}",
                 deadline.passed() ? "the server does not read" : "the connection has ended");
  }
  return began;
}

WebSocket::Received WebSocket::receive() {
  auto& stream = state_->stream;
  beast::flat_buffer buffer;
  beast::error_code failure;
  stream.read(buffer, failure);
  if (failure == beast::websocket::error::closed) {
    throw Broken("the server closed it with code {} {}", stream.reason().code,
                 stream.reason().reason.c_str());
  }
  if (failure) {
    throw Broken("{}", failure == asio::error::eof ? "the server hung up" : failure.message());
  }
  return {beast::buffers_to_string(buffer.data()), stream.next_layer().connection.arrived()};
}

}  // namespace framegate
