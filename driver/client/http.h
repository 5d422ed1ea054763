#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/deadline.h"

namespace framegate {

using Headers = std::map<std::string, std::string>;

struct HttpRequest {
  std::string method = "GET";
  std::string url;
  Headers headers;
  std::string body;
  bool follow_redirects = true;
};

struct HttpResponse {
  int status = 0;
  Headers headers;  // names in lower case; repeated ones are joined by line breaks
  std::string body;
  Instant sent;  // when we began to connect, or to write on a connection that was open
  Instant first_byte;
  Instant finished;
};

// Keeps cookies and connections between requests, which may overlap.
class HttpClient {
 public:
  HttpClient();

  // Waits without blocking other tasks. Any status is an answer; throws Broken if none came.
  HttpResponse send(const HttpRequest& request, Deadline deadline);

  // What a request to `url` would carry as its Cookie header.
  std::string cookies_for(const std::string& url) const;

 private:
  std::shared_ptr<void> share_;
};

// One request of a client of its own.
HttpResponse http_request(const HttpRequest& request, Deadline deadline);

}  // namespace framegate
