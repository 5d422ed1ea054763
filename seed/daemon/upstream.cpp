#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include <algorithm>

#include "daemon/net.h"

namespace switchyard {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

// Each completion handler starts the next operation, which clang-tidy takes for recursion.
// NOLINTBEGIN(misc-no-recursion)
class Call : public std::enable_shared_from_this<Call> {
 public:
  Call(Loop& loop, StreamedReply reply)
      : resolver_(loop), socket_(loop), reply_(std::move(reply)) {}

  void start(const std::string& url, std::string body) {
    const std::string rest = url.substr(url.find("//") + 2);
    const size_t slash = std::min(rest.find('/'), rest.size());
    const std::string authority = rest.substr(0, slash);
    const size_t colon = authority.find(':');
    request_.method(http::verb::post);
    request_.target(slash == rest.size() ? "/" : rest.substr(slash));
    request_.set(http::field::host, authority);
    request_.set(http::field::content_type, "application/json");
    request_.body() = std::move(body);
    request_.prepare_payload();
    resolver_.async_resolve(authority.substr(0, colon),
                            colon == std::string::npos ? "80" : authority.substr(colon + 1),
                            then(&Call::connect));
  }

 private:
  /// A completion handler that goes on with `next`, or ends the call with the error.
  template <typename Result>
  struct Continuation {
    std::shared_ptr<Call> call;
    void (Call::*next)(const Result&);

    void operator()(error_code error, const Result& result) const {
      if (error) {
        call->reply_.done(error.message());
      } else {
        (*call.*next)(result);
      }
    }
  };

  template <typename Result>
  Continuation<Result> then(void (Call::*next)(const Result&)) {
    return {shared_from_this(), next};
  }

  void connect(const Tcp::resolver::results_type& addresses) {
    asio::async_connect(socket_, addresses, then(&Call::write));
  }

  void write(const Tcp::endpoint& /*address*/) {
    socket_.set_option(Tcp::no_delay(true));
    http::async_write(socket_, request_, then(&Call::read));
  }

  void read(const size_t& /*bytes*/) {
    if (parser_.is_header_done() && parser_.get().result() != http::status::ok) {
      reply_.done("it answered " + std::to_string(parser_.get().result_int()));
      return;
    }
    if (std::string& body = parser_.get().body(); !body.empty()) {
      reply_.chunk(body);
      body.clear();
    }
    if (parser_.is_done()) {
      reply_.done("");
    } else {
      http::async_read_some(socket_, input_, parser_, then(&Call::read));
    }
  }

  Tcp::resolver resolver_;
  asio::basic_stream_socket<Tcp, Loop::executor_type> socket_;
  StreamedReply reply_;
  http::request<http::string_body> request_;
  boost::beast::flat_buffer input_;
  http::response_parser<http::string_body> parser_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

void post_streaming(Loop& loop, const std::string& url, std::string body, StreamedReply reply) {
  std::make_shared<Call>(loop, std::move(reply))->start(url, std::move(body));
}

}  // namespace switchyard
