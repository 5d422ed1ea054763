#pragma once

#include <string>
#include <vector>

#include "core/session.h"

namespace switchyard {

/// The daemon's HTTP API, as far as the TUI uses it. Calls block, and throw Error.
class Client {
 public:
  explicit Client(std::string url) : url_(std::move(url)) {}

  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] size_t revision() const;
  /// Running sessions first.
  [[nodiscard]] std::vector<Session> sessions() const;
  /// The first tab's output, without escape sequences.
  [[nodiscard]] std::vector<std::string> preview(const Session& session) const;
  /// `action` is `start` or `stop`.
  void act(const Session& session, const std::string& action) const;

 private:
  [[nodiscard]] std::string call(const char* method, const std::string& path) const;

  std::string url_;
};

}  // namespace switchyard
