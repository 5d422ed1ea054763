#include "client/http.h"

#include <curl/curl.h>
#include <sys/epoll.h>

#include <array>
#include <optional>

#include "async/stream.h"
#include "base/error.h"
#include "base/text.h"
#include "client/address.h"

namespace framegate {
namespace {

constexpr size_t max_body_bytes = size_t{256} << 20U;

using Easy = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;
using List = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

// Drives one transfer. Its sockets go into an epoll set, which is one thing to wait for.
class Pump {
 public:
  explicit Pump(CURL* easy) : easy_(easy) {
    curl_multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, on_socket);
    curl_multi_setopt(multi_, CURLMOPT_SOCKETDATA, this);
    curl_multi_add_handle(multi_, easy_);
  }
  ~Pump() {
    curl_multi_remove_handle(multi_, easy_);
    curl_multi_cleanup(multi_);
  }
  Pump(const Pump&) = delete;
  Pump& operator=(const Pump&) = delete;

  // Nothing if the deadline came first.
  std::optional<CURLcode> run(Deadline deadline) {
    for (int running = 1;;) {
      epoll_event event{};
      const bool ready = ::epoll_wait(epoll_, &event, 1, 0) == 1;
      curl_multi_socket_action(multi_, ready ? event.data.fd : CURL_SOCKET_TIMEOUT, 0, &running);
      if (running == 0) {
        const CURLMsg* message = curl_multi_info_read(multi_, &running);
        return message->data.result;
      }
      if (deadline.passed()) {
        return std::nullopt;
      }
      long due_ms = -1;
      curl_multi_timeout(multi_, &due_ms);
      if (due_ms != 0) {
        events_.wait_readable(due_ms < 0 ? deadline : deadline.within(due_ms * 1ms));
      }
    }
  }

 private:
  static int on_socket(CURL* /*easy*/, curl_socket_t socket, int what, void* self, void* /*own*/) {
    const int epoll = static_cast<Pump*>(self)->epoll_;
    ::epoll_ctl(epoll, EPOLL_CTL_DEL, socket, nullptr);
    if (what != CURL_POLL_REMOVE) {
      epoll_event event{
          .events = (what != CURL_POLL_OUT ? EPOLLIN : 0U) | (what != CURL_POLL_IN ? EPOLLOUT : 0U),
          .data = {.fd = socket}};
      ::epoll_ctl(epoll, EPOLL_CTL_ADD, socket, &event);
    }
    return 0;
  }

  CURL* easy_;
  int epoll_ = ::epoll_create1(EPOLL_CLOEXEC);
  Stream events_{Descriptor(epoll_)};
  CURLM* multi_ = curl_multi_init();
};

struct Exchange {
  const HttpRequest& request;
  HttpResponse response;
};

size_t on_header(const char* data, size_t /*unit*/, size_t size, void* exchange) {
  HttpResponse& response = static_cast<Exchange*>(exchange)->response;
  const std::string_view line(data, size);
  if (line.starts_with("HTTP/")) {  // again after each redirect
    response.first_byte = Clock::now();
    response.headers.clear();
  } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
    std::string& value = response.headers[lower_case(line.substr(0, colon))];
    value += value.empty() ? "" : "\n";
    value += trim(line.substr(colon + 1));
  }
  return size;
}

size_t on_body(const char* data, size_t /*unit*/, size_t size, void* exchange) {
  auto& [request, response] = *static_cast<Exchange*>(exchange);
  if (response.body.size() + size > max_body_bytes) {
    return 0;
  }
  response.body.append(data, size);
  return size;
}

List header_list(const Headers& headers) {
  List list(curl_slist_append(nullptr, "Expect:"), curl_slist_free_all);  // spares a round trip
  for (const auto& [name, value] : headers) {
    if ((name + value).find_first_of("\r\n") != std::string::npos) {
      throw Broken("the header {} holds a line break", shorten(name));
    }
    curl_slist_append(list.get(),
                      fmt::format("{}{}{}", name, value.empty() ? ";" : ": ", value).c_str());
  }
  return list;
}

void set_method(CURL* easy, const HttpRequest& request) {
  const std::string& method = request.method;
  if (!request.body.empty() || method == "POST" || method == "PUT" || method == "PATCH") {
    curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, curl_off_t(request.body.size()));
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, request.body.data());
  }
  if (method == "HEAD") {
    curl_easy_setopt(easy, CURLOPT_NOBODY, 1L);
  } else if (method != "POST") {  // a named method would outlive a 303
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, method.c_str());
  }
}

Easy make_easy(void* share) {
  Easy easy(curl_easy_init(), curl_easy_cleanup);
  curl_easy_setopt(easy.get(), CURLOPT_SHARE, share);
  curl_easy_setopt(easy.get(), CURLOPT_COOKIEFILE, "");
  return easy;
}

}  // namespace

HttpClient::HttpClient() : share_(curl_share_init(), curl_share_cleanup) {
  curl_share_setopt(share_.get(), CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE);
  curl_share_setopt(share_.get(), CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
}

HttpResponse HttpClient::send(const HttpRequest& request, Deadline deadline) {
  const Address address = parse_address(request.url);
  const List headers = header_list(request.headers);
  Exchange exchange{request, {}};
  std::array<char, CURL_ERROR_SIZE> cause{};
  const Easy owner = make_easy(share_.get());
  CURL* easy = owner.get();
  curl_easy_setopt(easy, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(easy, CURLOPT_NOPROXY, "localhost,127.0.0.1,::1");
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
  curl_easy_setopt(easy, CURLOPT_MAXREDIRS, 20L);
  curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(easy, CURLOPT_HEADERDATA, &exchange);
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, &exchange);
  set_method(easy, request);

  Pump pump(easy);
  exchange.response.sent = Clock::now();
  const std::optional<CURLcode> result = pump.run(deadline);
  exchange.response.finished = Clock::now();

  const std::string what = request.method + " " + shorten(request.url);
  if (!result) {
    throw Broken("{} got no full answer in time", what);
  }
  if (result == CURLE_WRITE_ERROR) {
    throw Broken("the answer to {} is larger than the limit of {} MiB", what,
                 max_body_bytes >> 20U);
  }
  if (result != CURLE_OK) {
    const bool unreached = result == CURLE_COULDNT_CONNECT || result == CURLE_COULDNT_RESOLVE_HOST;
    throw Broken("{} failed: {}{}", what,
                 cause[0] != 0 ? cause.data() : curl_easy_strerror(*result),
                 unreached ? network_hint(address.host) : "");
  }
  long status = 0;
  curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
  exchange.response.status = static_cast<int>(status);
  return std::move(exchange.response);
}

std::string HttpClient::cookies_for(const std::string& url) const {
  const Address address = parse_address(url);
  curl_slist* first = nullptr;
  curl_easy_getinfo(make_easy(share_.get()).get(), CURLINFO_COOKIELIST, &first);
  const List owner(first, curl_slist_free_all);
  std::vector<std::string> pairs;
  for (const curl_slist* entry = first; entry != nullptr; entry = entry->next) {
    // Netscape's format: domain, subdomains, path, secure, expiry, name, value.
    const auto fields = split(replace_all(entry->data, "#HttpOnly_", ""), '\t');
    if (fields.size() == 7 && address.target.starts_with(fields[2]) &&
        (fields[0] == address.host ||
         (fields[0].starts_with('.') && ("." + address.host).ends_with(fields[0])))) {
      pairs.push_back(fields[5] + "=" + fields[6]);
    }
  }
  return join(pairs, "; ");
}

HttpResponse http_request(const HttpRequest& request, Deadline deadline) {
  return HttpClient().send(request, deadline);
}

}  // namespace framegate
