#pragma once

#include <string>
#include <string_view>

namespace framegate {

struct Address {
  std::string scheme;
  std::string host;
  std::string port;    // the scheme's own, where none was written
  std::string target;  // the path and the query
};

// Throws BadInput.
Address parse_address(const std::string& url);

// Where a link to `relative` on the page at `base` leads. Throws BadInput.
std::string resolve_url(const std::string& base, const std::string& relative);

// With each %XX replaced by its byte.
std::string percent_decode(std::string_view text);

// Whether this process has a loopback of its own and nothing else, as in a fence.
bool network_is_private();

// The end of an error for a host that could not be reached: how to let the fence reach it, or
// nothing where the fence is not in the way.
std::string network_hint(const std::string& host);

}  // namespace framegate
