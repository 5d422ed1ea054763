#include "client/http_server.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <sys/socket.h>

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;

constexpr uint64_t max_request_bytes = uint64_t{256} << 20U;

class Exchange final : public Incoming {
 public:
  Exchange(tcp::socket& socket, http::request<http::string_body> request, std::stop_token stop)
      : socket_(socket), keep_alive_(request.keep_alive()), stop_(std::move(stop)) {
    arrived = Clock::now();
    method = std::string(request.method_string());
    target = std::string(request.target());
    for (const auto& field : request) {
      headers[lower_case(std::string(field.name_string()))] = std::string(field.value());
    }
    body = std::move(request.body());
  }

  void begin(int status, const Headers& reply_headers, std::optional<uint64_t> length) override {
    http::response<http::empty_body> response;
    response.result(status);
    for (const auto& [name, value] : reply_headers) {
      response.set(name, value);
    }
    response.keep_alive(keep_alive_);
    chunked_ = !length;
    if (length) {
      response.content_length(*length);
    } else {
      response.chunked(true);
    }
    http::response_serializer<http::empty_body> serializer(response);
    http::write_header(socket_, serializer);
  }

  void write(std::string_view bytes) override {
    if (method == "HEAD" || bytes.empty()) {
      return;
    }
    if (chunked_) {
      asio::write(socket_, http::make_chunk(asio::buffer(bytes)));
    } else {
      asio::write(socket_, asio::buffer(bytes));
    }
  }

  void pause_until(Instant time) override {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, stop_, time, [] { return false; });
  }

  // Whether the connection stays open.
  bool finish() {
    if (chunked_ && method != "HEAD") {
      asio::write(socket_, http::make_chunk_last());
    }
    return keep_alive_;
  }

 private:
  tcp::socket& socket_;
  bool keep_alive_;
  std::stop_token stop_;
  bool chunked_ = false;
};

class Peer {
 public:
  Peer(tcp::socket socket, const std::function<void(Incoming&)>& handler)
      : socket_(std::move(socket)),
        thread_([this, &handler](const std::stop_token& stop) { serve(handler, stop); }) {}

  bool done() const { return done_; }

 private:
  void serve(const std::function<void(Incoming&)>& handler, const std::stop_token& stop) {
    const auto hang_up = [this] { ::shutdown(socket_.native_handle(), SHUT_RDWR); };
    const std::stop_callback on_stop(stop, hang_up);
    try {
      socket_.set_option(tcp::no_delay(true));
      boost::beast::flat_buffer buffer;
      for (bool open = true; open;) {
        http::request_parser<http::string_body> parser;
        parser.body_limit(max_request_bytes);
        parser.header_limit(1U << 16U);
        http::read(socket_, buffer, parser);
        Exchange exchange(socket_, parser.release(), stop);
        handler(exchange);
        open = exchange.finish();
      }
      hang_up();
    } catch (const std::exception&) {
      hang_up();  // the peer left, or sent no HTTP: either way, it sees the connection close
    }
    done_ = true;
  }

  tcp::socket socket_;
  std::atomic<bool> done_ = false;
  std::jthread thread_;
};

}  // namespace

struct HttpServer::State {
  std::function<void(Incoming&)> handler;
  asio::io_context context;
  tcp::acceptor acceptor{context};
  int port = 0;
  std::jthread thread;

  void accept_all(const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [&] { ::shutdown(acceptor.native_handle(), SHUT_RD); });
    std::list<Peer> connections;
    while (!stop.stop_requested()) {
      boost::system::error_code failure;
      tcp::socket socket = acceptor.accept(failure);
      connections.remove_if(std::mem_fn(&Peer::done));
      if (!failure) {
        connections.emplace_back(std::move(socket), handler);
      }
    }
  }
};

HttpServer::HttpServer(int port, std::function<void(Incoming&)> handler)
    : state_(std::make_unique<State>()) {
  state_->handler = std::move(handler);
  try {
    state_->acceptor =
        tcp::acceptor(state_->context, {asio::ip::address_v4::loopback(), uint16_t(port)});
  } catch (const boost::system::system_error& failure) {
    throw Broken("cannot listen on port {}: {}", port, failure.code().message());
  }
  state_->port = state_->acceptor.local_endpoint().port();
  state_->thread = std::jthread(
      [state = state_.get()](const std::stop_token& stop) { state->accept_all(stop); });
}

HttpServer::~HttpServer() = default;

int HttpServer::port() const {
  return state_->port;
}

}  // namespace framegate
