#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "async/stream.h"
#include "async/task.h"
#include "base/error.h"
#include "base/json.h"

namespace framegate {

// Chromium understood a command, and refused it.
class Refused : public Broken {
 public:
  using Broken::Broken;
};

// The answer to one command, once it has come.
struct Reply {
  std::string method;
  std::string session;
  std::optional<Instant> arrived;
  Json result;
  std::string image;  // a screenshot, decoded
  std::exception_ptr failure;
  Signal done;

  // False if the deadline came first.
  bool wait(Deadline deadline);

  // Throws what went wrong, and Broken if the deadline came first.
  const Json& get(Deadline deadline);
};
using ReplyPtr = std::shared_ptr<Reply>;

// The DevTools protocol on a pair of pipes. The browser's own session is "".
class DevTools {
 public:
  // Called on the reading task, so it must not wait for a reply.
  using Listener = std::function<void(const std::string& method, const Json& params)>;

  // `why_lost` words the error for all that is unanswered when the pipe closes.
  DevTools(Descriptor from_browser, Descriptor to_browser, std::function<std::string()> why_lost);

  ReplyPtr send(const std::string& session, const std::string& method,
                const Json& params = Json::object());

  void listen(const std::string& session, Listener listener);

  // Stops its events, and fails what it has not answered.
  void end_session(const std::string& session, const std::string& cause);

  // Why a session will never answer again: its page has crashed, or the browser has gone.
  std::optional<std::string> why_dead(const std::string& session) const;

  bool all_alive() const { return !lost_ && crashed_.empty(); }

 private:
  void read_messages();
  void take_message(std::string text);
  void take_event(const std::string& session, const std::string& method, const Json& params);
  void write_messages();

  Stream incoming_;
  Stream outgoing_;
  std::function<std::string()> why_lost_;
  std::optional<std::string> lost_;
  std::set<std::string> crashed_;  // sessions
  int last_id_ = 0;
  std::map<int, ReplyPtr> unanswered_;
  std::map<std::string, Listener> listeners_;
  std::string unsent_;
  Signal queued_;
  Task writer_;
  Task reader_;
};

}  // namespace framegate
