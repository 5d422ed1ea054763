#include "tui/client.h"

#include <curl/curl.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

#include "core/error.h"
#include "core/plain_text.h"

namespace switchyard {
namespace {

size_t collect(const char* bytes, size_t /*always_one*/, size_t size, void* body) {
  static_cast<std::string*>(body)->append(bytes, size);
  return size;
}

}  // namespace

std::string Client::call(const char* method, const std::string& path) const {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  std::string body;
  curl_easy_setopt(curl.get(), CURLOPT_URL, (url_ + path).c_str());
  curl_easy_setopt(curl.get(), CURLOPT_CUSTOMREQUEST, method);
  curl_easy_setopt(curl.get(), CURLOPT_NOPROXY, "*");
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT, 10L);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, collect);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &body);
  if (curl_easy_perform(curl.get()) != CURLE_OK) {
    throw Error(Fault::unavailable, "The daemon is not answering. Start switchyardd.");
  }
  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  if (status >= static_cast<long>(Fault::invalid)) {
    throw Error(Fault::invalid, Json::parse(body).at("error"));
  }
  return body;
}

size_t Client::revision() const {
  return Json::parse(call("GET", "/v1/health")).at("revision");
}

std::vector<Session> Client::sessions() const {
  std::vector<Session> all = Json::parse(call("GET", "/v1/snapshot")).at("sessions");
  std::ranges::stable_partition(all, [](const Session& s) { return s.state == State::running; });
  return all;
}

std::vector<std::string> Client::preview(const Session& session) const {
  return plain_lines(
      call("GET", "/v1/sessions/" + session.id + "/tabs/" + first_tab + "/transcript"));
}

void Client::act(const Session& session, const std::string& action) const {
  (void)call("POST", "/v1/sessions/" + session.id + "/" + action);
}

}  // namespace switchyard
