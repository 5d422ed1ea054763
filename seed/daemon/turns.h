#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>

#include "daemon/audience.h"
#include "daemon/sessions.h"

namespace switchyard {

/// A turn sends a prompt to the upstream model on behalf of a session, and streams the reply into
/// that session's first tab and to the subscribers.
class Turns {
 public:
  struct Settings {
    std::string upstream;
    /// How many of the latest sessions' transcripts are searched for lines to send along.
    size_t recall = 0;
  };

  Turns(Loop& loop, Sessions& sessions, Settings settings);

  /// With an empty `session`, makes one for the turn. Returns {turn, session} at once.
  Json begin(const std::string& prompt, std::string session);
  void subscribe(const std::weak_ptr<Socket>& socket) { subscribers_.add(socket); }
  /// {stage: {count, total_ms}} over the turns so far. Stages overlap, and so do turns.
  [[nodiscard]] Json totals() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Turn {
    std::string id;
    std::string session;
    std::string prompt;
    std::string context;
    Clock::time_point began;
    std::map<std::string, double> stages_ms;
    size_t chunks = 0;
  };
  struct Total {
    size_t count = 0;
    double ms = 0;
  };

  [[nodiscard]] std::string gather_context(const Turn& turn) const;
  void session_changed(const std::string& event, const std::string& session);
  void ask_upstream(const std::shared_ptr<Turn>& turn);
  void finish(Turn& turn, const std::string& error);
  void end_stage(Turn& turn, const std::string& stage, Clock::time_point since);
  void publish(const Turn& turn, const std::string& type, Json fields) const;

  Loop& loop_;
  Sessions& sessions_;
  Settings settings_;
  Audience subscribers_;
  std::multimap<std::string, std::shared_ptr<Turn>> awaiting_session_;
  std::map<std::string, Total> totals_;
  size_t begun_ = 0;
};

}  // namespace switchyard
