#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include <deque>

#include "daemon/net.h"

namespace switchyard {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;
using Tcp = asio::ip::tcp;
using TcpSocket = asio::basic_stream_socket<Tcp, Loop::executor_type>;
using HttpRequest = http::request<http::string_body>;
using SharedHandlers = std::shared_ptr<const Handlers>;

constexpr size_t most_queued_bytes = size_t{16} << 20U;
constexpr size_t most_message_bytes = size_t{1} << 20U;

/// The API runs programs, so a page of another site must not reach it, even by rebinding DNS.
bool from_own_site(const HttpRequest& request) {
  const std::string host(request[http::field::host]);
  const std::string name = host.substr(0, host.find(':'));
  const std::string origin(request[http::field::origin]);
  return (name == "127.0.0.1" || name == "localhost") &&
         (origin.empty() || origin == "http://" + host);
}

Request plain(const HttpRequest& request) {
  const std::string target(request.target());
  return {std::string(request.method_string()), target.substr(0, target.find('?')), request.body()};
}

// Each completion handler starts the next operation, which clang-tidy takes for recursion.
// NOLINTBEGIN(misc-no-recursion)

class Peer : public Socket, public std::enable_shared_from_this<Peer> {
 public:
  explicit Peer(TcpSocket socket) : stream_(std::move(socket)) {}

  void accept(const HttpRequest& upgrade, SharedHandlers handlers) {
    stream_.read_message_max(most_message_bytes);
    stream_.auto_fragment(false);
    stream_.async_accept(upgrade, [self = shared_from_this(), request = plain(upgrade),
                                   handlers = std::move(handlers)](error_code error) {
      if (!error) {
        self->open(request, *handlers);
      }
    });
  }

  void send(Frame frame, std::shared_ptr<const std::string> message) override {
    queued_bytes_ += message->size();
    if (queued_bytes_ > most_queued_bytes) {
      disconnect();
      return;
    }
    queue_.emplace_back(frame, std::move(message));
    if (queue_.size() == 1) {
      write();
    }
  }

 private:
  void open(const Request& request, const Handlers& handlers) {
    try {
      receiver_ = handlers.socket(request, shared_from_this());
      read();
    } catch (const std::exception& error) {
      refuse(error.what());
    }
  }

  void read() {
    stream_.async_read(input_, [self = shared_from_this()](error_code error, size_t size) {
      if (!error) {
        self->deliver(size);
      }
    });
  }

  void deliver(size_t size) {
    try {
      receiver_(stream_.got_text() ? Frame::text : Frame::binary,
                {static_cast<const char*>(input_.cdata().data()), size});
      input_.clear();
      read();
    } catch (const std::exception& error) {
      refuse(error.what());
    }
  }

  void write() {
    const auto& [frame, message] = queue_.front();
    stream_.text(frame == Frame::text);
    stream_.async_write(asio::buffer(*message),
                        [self = shared_from_this()](error_code error, size_t size) {
                          if (error) {
                            return;
                          }
                          self->queued_bytes_ -= size;
                          self->queue_.pop_front();
                          if (!self->queue_.empty()) {
                            self->write();
                          }
                        });
  }

  void refuse(const std::string& why) {
    const std::string reason = why.substr(0, websocket::reason_string::static_capacity);
    stream_.async_close({websocket::close_code::policy_error, reason},
                        [self = shared_from_this()](error_code) {});
  }

  void disconnect() { boost::beast::close_socket(stream_.next_layer()); }

  websocket::stream<TcpSocket, false> stream_;
  boost::beast::flat_buffer input_;
  Receiver receiver_;
  std::deque<std::pair<Frame, std::shared_ptr<const std::string>>> queue_;
  size_t queued_bytes_ = 0;
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(TcpSocket socket, SharedHandlers handlers)
      : socket_(std::move(socket)), handlers_(std::move(handlers)) {}

  void read() {
    request_ = {};
    http::async_read(socket_, input_, request_,
                     [self = shared_from_this()](error_code error, size_t) {
                       if (!error) {
                         self->dispatch();
                       }
                     });
  }

 private:
  void dispatch() {
    if (!from_own_site(request_)) {
      reply({403, "text/plain", "Only pages served by this daemon may call it.\n"});
    } else if (websocket::is_upgrade(request_)) {
      std::make_shared<Peer>(std::move(socket_))->accept(request_, handlers_);
    } else {
      reply(handlers_->request(plain(request_)));
    }
  }

  void reply(Response response) {
    response_ = {};
    response_.result(response.status);
    response_.set(http::field::content_type, response.type);
    response_.set(http::field::cache_control, "no-cache");
    response_.keep_alive(request_.keep_alive());
    response_.body() = std::move(response.body);
    response_.prepare_payload();
    http::async_write(socket_, response_, [self = shared_from_this()](error_code error, size_t) {
      if (!error && self->response_.keep_alive()) {
        self->read();
      }
    });
  }

  TcpSocket socket_;
  SharedHandlers handlers_;
  boost::beast::flat_buffer input_;
  HttpRequest request_;
  http::response<http::string_body> response_;
};

using Acceptor = asio::basic_socket_acceptor<Tcp, Loop::executor_type>;

void accept_next(const std::shared_ptr<Acceptor>& acceptor, const SharedHandlers& handlers) {
  acceptor->async_accept([acceptor, handlers](error_code error, TcpSocket socket) {
    if (!error) {
      socket.set_option(Tcp::no_delay(true));
      std::make_shared<Connection>(std::move(socket), handlers)->read();
    }
    accept_next(acceptor, handlers);
  });
}

// NOLINTEND(misc-no-recursion)

}  // namespace

uint16_t serve(Loop& loop, uint16_t port, Handlers handlers) {
  const Tcp::endpoint address(asio::ip::address_v4::loopback(), port);
  const auto acceptor = std::make_shared<Acceptor>(loop, address);
  accept_next(acceptor, std::make_shared<const Handlers>(std::move(handlers)));
  return acceptor->local_endpoint().port();
}

}  // namespace switchyard
