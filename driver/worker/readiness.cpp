#include "worker/readiness.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include <cstring>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "client/address.h"
#include "client/http.h"

namespace framegate {
namespace {

sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

template <typename Address>
bool connects(int family, const Address& address) {
  const Descriptor socket(::socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  return ::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

std::optional<std::string> check_json(const Json& ready, const std::string& text,
                                      const std::string& source) {
  if (!ready.contains("json") ||
      (Json::accept(text) && json_matches(parse_json(text, source), ready.at("json")))) {
    return std::nullopt;
  }
  return fmt::format("{} gave {}, not {}", source, shorten(trim(text)), to_text(ready.at("json")));
}

void refuse_bare_path(const Json& url) {
  if (plain_text(url).starts_with('/')) {
    throw BadInput("this needs a whole URL, such as ${{{{ NAME.url }}}}{}", plain_text(url));
  }
}

std::optional<std::string> check_http(const Json& ready, Deadline deadline) {
  const std::string url = ready.at("http");
  try {
    const HttpResponse response = http_request({.url = url}, deadline);
    if (response.status >= 400) {
      return fmt::format("{} gave status {}", url, response.status);
    }
    return check_json(ready, response.body, url);
  } catch (const Broken& error) {
    return error.what();
  }
}

std::optional<std::string> check_command(const Json& ready, Command command, Deadline deadline) {
  command.argv = command_line(ready.at("run"));
  command.descriptors.clear();
  const Finished done = run_command(command, deadline);
  if (!done.exit.ok()) {
    return fmt::format("its check {}{}", done.exit.describe(), excerpt(done.out + done.err));
  }
  return check_json(ready, done.out, "its check");
}

}  // namespace

Shape readiness_shape() {
  using namespace shape;
  return map({
      {"http", url().checked(refuse_bare_path), "This URL answers with a status under 400"},
      {"port", at_least(1), "This port accepts a connection"},
      {"file", text(), "This file exists"},
      {"run", command(), "This command succeeds"},
      {"log", text(), "The service has printed this text"},
      {"json", any(), "What `http`, `file` or `run` gives holds this"},
      {"timeout", duration(), "How long to wait", "60s"},
  });
}

std::optional<std::string> why_not_ready(const Json& ready, const Command& service,
                                         std::string_view log, Deadline deadline) {
  if (ready.contains("log") && log.find(plain_text(ready.at("log"))) == std::string_view::npos) {
    return fmt::format("it has not printed {}", to_text(ready.at("log")));
  }
  if (ready.contains("port") && !port_is_open(ready.at("port"))) {
    return fmt::format("nothing listens on port {}", to_text(ready.at("port")));
  }
  std::optional<std::string> lack;
  if (ready.contains("file")) {
    const fs::path file = service.cwd / plain_text(ready.at("file"));
    if (!fs::exists(file)) {
      return "there is no " + file.string();
    }
    lack = fs::is_regular_file(file) ? check_json(ready, read_file(file), file) : std::nullopt;
  }
  if (!lack && ready.contains("http")) {
    lack = check_http(ready, deadline);
  }
  return !lack && ready.contains("run") ? check_command(ready, service, deadline) : lack;
}

bool port_is_open(int port) {
  // A server that listens on "localhost" may have taken either address.
  const sockaddr_in6 six{
      .sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = in6addr_loopback};
  return connects(AF_INET, loopback(port)) || connects(AF_INET6, six);
}

int free_port() {
  // In a network of our own the ports are the same on every run, since one may show in a still.
  constexpr int first_private_port = 24100;
  static const bool alone = network_is_private();
  static std::set<int> given;
  for (int next = first_private_port; next < first_private_port + 1000; ++next) {
    sockaddr_in address = loopback(alone ? next : 0);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (::bind(socket.get(), generic, size) == 0 &&
        ::getsockname(socket.get(), generic, &size) == 0 &&
        given.insert(ntohs(address.sin_port)).second) {
      return ntohs(address.sin_port);
    }
  }
  throw Broken("cannot find a free port: {}", std::strerror(errno));
}

}  // namespace framegate
