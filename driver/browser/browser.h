#pragma once

#include <list>
#include <map>

#include "async/output.h"
#include "browser/devtools.h"
#include "browser/launch_flags.h"

namespace framegate {

// A page's own session in a browser context.
struct TabId {
  std::string context;
  std::string target;
  std::string session;
};

// One Chromium process. It shows one context at a time, and has the next one ready.
class Browser {
 public:
  // Learns whether the sandbox and begin-frame work here, and does without what does not.
  static std::unique_ptr<Browser> launch(const std::string& program, Deadline deadline);

  Browser(const std::string& program, LaunchMode mode);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  DevTools& devtools() { return *devtools_; }
  bool controls_frames() const { return mode_.begin_frame; }
  const std::string& version() const { return version_; }
  const std::string& user_agent() const { return user_agent_; }

  // A blank tab in a context that nothing has used.
  TabId take_tab(Deadline deadline);
  void prepare_next_tab();
  void close_context(const std::string& context);

  // Until no context is being made or closed.
  void finish_chores(Deadline deadline);

  // A browser that cannot be trusted any more is not used again. What crashed one tab may have
  // crashed the next, which is open already.
  void retire() { retired_ = true; }
  bool usable() const { return !retired_ && devtools_->all_alive(); }

  // Hears the events of the browser's own session. A tab that opens waits for whoever hears of it.
  DevTools::Listener on_event;

 private:
  void greet(Deadline deadline);
  bool can_begin_frames(Deadline deadline);
  TabId open_tab(Deadline deadline);
  void hear(const std::string& method, const Json& params);

  LaunchMode mode_;
  TemporaryFolder profile_;
  Output log_;
  std::optional<Child> process_;
  std::optional<DevTools> devtools_;
  std::string version_;
  std::string user_agent_;
  bool retired_ = false;
  std::map<std::string, std::string> sessions_;  // of the tabs being opened, by context
  std::vector<ReplyPtr> closing_;
  std::optional<TabId> next_;
  std::optional<Task> preparing_;
};

}  // namespace framegate
