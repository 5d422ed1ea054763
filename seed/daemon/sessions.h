#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/store.h"
#include "core/transcripts.h"
#include "daemon/audience.h"
#include "daemon/tmux.h"

namespace switchyard {

struct NewSession {
  std::string name;
  std::string project;
  std::string branch;
  std::string program;
};

/// Keeps the stored sessions, their processes and the people watching them in step.
class Sessions {
 public:
  /// Told `session.created`, `.started`, `.changed`, `.ended` or `.deleted`, and the session's id.
  using Observer = std::function<void(const std::string& event, const std::string& id)>;

  /// Attaches to the sessions that were left running. `programs` holds a NAME.sh for each program.
  Sessions(Loop& loop, const std::filesystem::path& home, std::filesystem::path programs);

  [[nodiscard]] const Store& store() const { return store_; }
  [[nodiscard]] const Transcripts& transcripts() const { return transcripts_; }
  [[nodiscard]] const Session& get(const std::string& id) const;
  [[nodiscard]] std::vector<std::string> programs() const;
  [[nodiscard]] bool attached(const std::string& id) const;
  void observe(Observer observer) { observers_.push_back(std::move(observer)); }

  const Session& create(const NewSession& wanted);
  void rename(const std::string& id, const std::string& name);
  void start(const std::string& id);
  void stop(const std::string& id);
  void remove(const std::string& id);

  void open_tab(const std::string& id, const std::string& program);
  void rename_tab(const std::string& id, const std::string& tab, const std::string& name);
  void close_tab(const std::string& id, const std::string& tab);

  /// Sends the tab's recent output to `viewer`, and from then on all that it prints.
  void watch(const std::string& id, const std::string& tab, const std::shared_ptr<Socket>& viewer);
  /// Adds to the tab's output.
  void print(const std::string& id, const std::string& tab, std::string_view bytes);
  /// Null unless the session is running.
  TmuxSession* terminal(const std::string& id);

  void save() { store_.compact(); }

 private:
  struct Live {
    std::unique_ptr<TmuxSession> tmux;
    bool attached = false;
  };

  [[nodiscard]] std::filesystem::path script(const std::string& program) const;
  void require_free(const std::string& name) const;
  void connect(const std::string& id, const std::filesystem::path& first_script);
  void ended(const std::string& id, State state);
  void commit(Session session, const std::string& event);
  void announce(const std::string& event, const std::string& id) const;

  Loop& loop_;
  Store store_;
  Transcripts transcripts_;
  std::filesystem::path socket_;
  std::filesystem::path programs_;
  std::map<std::string, Live> live_;
  std::map<std::string, std::map<std::string, Audience>> viewers_;
  std::vector<Observer> observers_;
};

}  // namespace switchyard
