#include "client/address.h"

#include <curl/curl.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

bool is_loopback(const std::string& host) {
  return host == "localhost" || host.ends_with(".localhost") || host.starts_with("127.") ||
         host == "[::1]" || host == "0.0.0.0";
}

}  // namespace

bool network_is_private() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) {
    return false;
  }
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner(first, ::freeifaddrs);
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if ((entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP) {
      return false;
    }
  }
  return true;
}

Address parse_address(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  const CURLUcode problem =
      curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_NON_SUPPORT_SCHEME);
  if (problem != CURLUE_OK) {
    throw BadInput("'{}' is not a URL ({}). Write it in full, as in http://127.0.0.1:8080/path",
                   shorten(url), curl_url_strerror(problem));
  }
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, 0);
    const CurlText owner(text, curl_free);
    return std::string(text != nullptr ? text : "");
  };
  Address address{part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT),
                  part(CURLUPART_PATH)};
  if (address.port.empty()) {
    address.port = address.scheme == "https" || address.scheme == "wss" ? "443" : "80";
  }
  if (const std::string query = part(CURLUPART_QUERY); !query.empty()) {
    address.target += "?" + query;
  }
  return address;
}

std::string resolve_url(const std::string& base, const std::string& relative) {
  if (relative.starts_with('#') || relative.starts_with('?')) {
    return base.substr(0, base.find_first_of(relative.starts_with('#') ? "#" : "?#")) + relative;
  }
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  char* whole = nullptr;
  if (curl_url_set(parsed.get(), CURLUPART_URL, base.c_str(), CURLU_ALLOW_SPACE) != CURLUE_OK ||
      curl_url_set(parsed.get(), CURLUPART_URL, relative.c_str(), CURLU_ALLOW_SPACE) != CURLUE_OK ||
      curl_url_get(parsed.get(), CURLUPART_URL, &whole, 0) != CURLUE_OK) {
    throw BadInput("'{}' is not a URL", relative);
  }
  return CurlText(whole, curl_free).get();
}

std::string percent_decode(std::string_view text) {
  if (text.empty()) {
    return {};
  }
  int size = 0;
  const CurlText decoded(
      curl_easy_unescape(nullptr, text.data(), static_cast<int>(text.size()), &size), curl_free);
  return {decoded.get(), static_cast<size_t>(size)};
}

std::string network_hint(const std::string& host) {
  if (!network_is_private()) {
    return "";
  }
  return is_loopback(host) ? ". The fence has a loopback of its own: if that server runs outside "
                             "it, add `fence: { network: host }` to the suite"
                           : ". The fence has no network: to reach other hosts, add "
                             "`fence: { network: host }` to the suite";
}

}  // namespace framegate
