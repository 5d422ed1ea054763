#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tui/client.h"

namespace switchyard {

enum class Mode { browse, filter, confirm_stop, settings, quit };

struct Setting {
  std::string name;
  std::string help;
  bool on;
};

/// What the TUI shows, and what each key does to it.
struct Model {
  enum SettingIndex { show_preview, show_finished, show_projects };

  explicit Model(Client daemon) : client(std::move(daemon)) {}

  /// Catches up with the daemon. A failure becomes `problem`.
  void refresh();
  void press(int key);
  [[nodiscard]] const Session* selected() const;

  Client client;
  Mode mode = Mode::browse;
  std::vector<Session> sessions;
  /// Indexes of the sessions that pass the filter; `cursor` is an index into this.
  std::vector<size_t> listed;
  size_t cursor = 0;
  std::string filter;
  std::vector<std::string> preview;
  std::string problem;
  std::vector<Setting> settings{
      {"Preview pane", "Show the selected session's output beside the list", true},
      {"Finished sessions", "List sessions that have stopped or failed", true},
      {"Project column", "Show each session's project after its name", true}};
  size_t setting_cursor = 0;

 private:
  void browse(int key);
  void edit_filter(int key);
  void edit_settings(int key);
  void relist();
  void act(const std::string& action);

  std::optional<size_t> revision_;
};

}  // namespace switchyard
