#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "daemon/audience.h"
#include "daemon/sessions.h"
#include "daemon/turns.h"

namespace switchyard {

/// The HTTP and WebSocket routes. seed/README.md lists them.
class Api {
 public:
  Api(Sessions& sessions, Turns& turns, std::filesystem::path web_root);

  Response respond(const Request& request);
  Socket::Receiver connect(const Request& request, const std::shared_ptr<Socket>& socket);

 private:
  Response route(const Request& request);
  /// Carries out a request that changes a session, and returns that session's id.
  std::string change_session(const Request& request, const Json& body);
  const std::string& snapshot();
  [[nodiscard]] Response web_file(const std::string& path) const;
  Json answer_event_client(const Json& message, const std::weak_ptr<Socket>& socket);

  Sessions& sessions_;
  Turns& turns_;
  std::filesystem::path web_root_;
  Audience event_clients_;
  std::string snapshot_;
  std::optional<size_t> snapshot_revision_;
};

}  // namespace switchyard
