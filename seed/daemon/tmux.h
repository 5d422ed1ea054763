#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "daemon/net.h"

namespace switchyard {

/// A control-mode client of one tmux session, with a window for each tab. Destroying it detaches:
/// the programs live on in the tmux server, and a later daemon attaches to them again.
class TmuxSession {
 public:
  struct Listener {
    std::function<void()> attached;
    std::function<void(const std::string& tab, std::string_view bytes)> output;
    /// May destroy the TmuxSession.
    std::function<void(bool was_attached)> ended;
  };

  /// Starts the session with `script` in its first tab, or attaches to it if `script` is empty.
  TmuxSession(Loop& loop, const std::filesystem::path& socket, const std::string& name,
              const std::filesystem::path& script, Listener listener);
  ~TmuxSession();
  TmuxSession(const TmuxSession&) = delete;
  TmuxSession& operator=(const TmuxSession&) = delete;

  void open_tab(const std::string& tab, const std::filesystem::path& script);
  void close_tab(const std::string& tab);
  void type(const std::string& tab, std::string_view bytes);
  void resize(const std::string& tab, int columns, int rows);
  /// Ends the programs; `ended` follows.
  void kill();

 private:
  class Client;

  [[nodiscard]] std::string target(const std::string& tab) const;

  std::string name_;
  std::shared_ptr<Client> client_;
};

}  // namespace switchyard
