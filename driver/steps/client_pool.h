#pragma once

#include <deque>
#include <map>
#include <string>

#include "async/task.h"
#include "base/listeners.h"
#include "client/heard.h"
#include "client/websocket.h"
#include "worker/session.h"

namespace framegate {

// An open WebSocket, and the messages that no step has taken yet.
class SocketClient {
 public:
  SocketClient(std::string name, std::unique_ptr<WebSocket> socket,
               const Listeners<Heard>& listeners);

  const std::string& name() const { return name_; }
  // Why the connection ended, once it has.
  const std::optional<std::string>& ended() const { return ended_; }

  Instant send(std::string_view text, bool binary, Deadline deadline);

  // Takes the oldest message that `wanted` accepts. Nothing if none comes.
  std::optional<Heard> take(const std::function<bool(const Heard&)>& wanted, Deadline deadline);
  void forget_messages();

  // What came instead, for the end of an error.
  std::string describe_messages() const;

 private:
  void listen();
  void drop(size_t index);

  struct Kept {
    uint64_t number = 0;
    Heard message;
  };

  std::string name_;
  std::unique_ptr<WebSocket> socket_;
  const Listeners<Heard>& listeners_;
  std::deque<Kept> kept_;
  size_t kept_bytes_ = 0;
  uint64_t received_ = 0;
  uint64_t overflowed_ = 0;
  std::optional<std::string> ended_;
  Signal changed_;
  Task listening_{[this] { listen(); }};
};

// The named clients of one pass through a scenario.
class ClientPool {
 public:
  using Sockets = std::vector<std::shared_ptr<SocketClient>>;

  static ClientPool& of(Session& session) { return session.belongings().get<ClientPool>(); }

  // The value in a scope that names the client of its steps. No suite can spell it.
  static constexpr const char* own_client = "(client)";
  // The step's `client`, or else the one that its scope gives, or else the scenario's own.
  static std::string name_in(const StepCall& call);
  static Field name_field();

  HttpClient& http(const std::string& name) { return http_[name]; }

  // With the cookies that the client has been given. Throws Broken.
  void connect(const std::string& name, const std::string& url, Headers headers, Deadline deadline);
  void disconnect(const std::string& name) { sockets_.erase(name); }

  // The one with this name, or else all that it matches as a glob.
  Sockets find(const std::string& glob) const;
  // The same, and throws Broken for none.
  Sockets require(const std::string& glob) const;

  Listeners<Heard>& listeners() { return listeners_; }

 private:
  Listeners<Heard> listeners_;
  std::map<std::string, HttpClient> http_;
  std::map<std::string, std::shared_ptr<SocketClient>> sockets_;
};

}  // namespace framegate
