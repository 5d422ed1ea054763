#pragma once

#include <deque>
#include <set>

#include "browser/first_storage.h"
#include "browser/frames.h"
#include "browser/routes.h"
#include "browser/traffic.h"

namespace framegate {

struct PageOptions {
  Json settings;  // the scenario's `browser`
  fs::path root;
  bool takes_stills = true;
  Json login;  // what save_login() gave, or null
  std::function<void(const std::string&)> note;
};

// One browser context with its tabs, set up as a scenario asks. Steps act on the tab in front.
class Page {
 public:
  Page(std::shared_ptr<Browser> browser, PageOptions options, Deadline deadline);
  ~Page();
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  Browser& browser() { return *browser_; }
  Tab& tab() { return front_.back()->tab; }
  Traffic& traffic() { return front_.back()->traffic; }
  Frames& frames() { return frames_; }
  Routes& routes() { return routes_; }
  const Json& settings() const { return options_.settings; }

  // Reports it once.
  void note(const std::string& text);
  const std::optional<std::string>& first_uncaught() const { return first_uncaught_; }

  // Throws Broken for a page that cannot be reached.
  void go_to(const std::string& url, Tab::Stage until, Deadline deadline);
  void reload(Deadline deadline);
  void go_back(Deadline deadline);

  void emulate(const Json& changes, Deadline deadline);
  void set_cookies(const Json& cookies, Deadline deadline);
  Json save_login(Deadline deadline);

  // How to answer the next dialog: `accept`, and a prompt's `text`.
  void expect_dialog(const Json& answer) { dialog_answers_.push_back(answer); }

  // Runs `steps` with the oldest pop-up that has not had its turn in front.
  void in_popup(const std::function<void()>& steps, Deadline deadline);

  // While a measurement is armed, nothing is hurried, and its first input event is stamped.
  bool measuring = false;
  std::optional<Instant> first_input;
  // Call just before an input event, or what stands in for one.
  void stamp_input(Deadline deadline);

  // The last thing that the mouse did was a `hover`.
  bool hovering = false;

 private:
  struct OpenTab {
    OpenTab(DevTools& devtools, const TabId& id) : tab(devtools, id) {}
    Tab tab;
    Traffic traffic{tab};
    Tab::Subscription subscription;
  };
  // Closes the context, also where the constructor throws.
  struct ContextOwner {
    Browser& browser;
    TabId first;
    ~ContextOwner();
  };

  std::vector<ReplyPtr> adopt(const TabId& id);
  std::string first_script() const;
  void hear_browser(const std::string& method, const Json& params);
  void hear_tab(Tab& tab, const std::string& method, const Json& params);
  void await_navigation(int count_before, Tab::Stage until, Deadline deadline);

  std::shared_ptr<Browser> browser_;
  PageOptions options_;
  ContextOwner context_;
  std::list<OpenTab> tabs_;
  std::vector<OpenTab*> front_;
  std::deque<OpenTab*> popups_;
  std::deque<Json> dialog_answers_;
  std::set<std::string> notes_;
  std::optional<std::string> first_uncaught_;
  size_t logged_ = 0;
  Signal popup_opened_;
  FirstStorage storage_{options_.settings, options_.login};
  Routes routes_;
  Frames frames_;
};

void await_all(const std::vector<ReplyPtr>& replies, Deadline deadline);

}  // namespace framegate
