#pragma once

#include <list>
#include <vector>

#include "browser/browser.h"

namespace framegate {

// The document that a call was meant for has been replaced. Look again at what is there now.
class DocumentGone : public Broken {
 public:
  explicit DocumentGone(bool before = false)
      : Broken("the page navigated in the middle of this step"), before_the_call(before) {}

  bool before_the_call;  // so that none of it ran
};

// What one frame of a tab shows.
struct Document {
  std::string frame;
  std::string parent;   // its parent's frame; empty at the top
  int number = 0;       // of its script context, as events give it
  std::string context;  // unique, even across processes
};

// One tab's session: its documents, the state of its navigation, and calls into its scripts.
class Tab {
 public:
  using Subscription = std::shared_ptr<DevTools::Listener>;

  Tab(DevTools& devtools, TabId id);
  ~Tab();
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;

  const TabId& id() const { return id_; }

  // Throws Broken once the tab has ended.
  ReplyPtr send(const std::string& method, const Json& params = Json::object());
  Json call(const std::string& method, const Json& params, Deadline deadline);

  // Hears its events for as long as the result lives. A message that the page told us comes as
  // the method "page.KIND", with the `context` that it came from.
  [[nodiscard]] Subscription listen(DevTools::Listener listener);

  // Parents before their children. Waits for the top one.
  std::vector<Document> documents(Deadline deadline);

  // Calls a function that page/main.js offers. Throws DocumentGone, and Broken for what it threw.
  Json invoke(const Document& document, const std::string& function, const Json& argument,
              Deadline deadline);
  Json invoke_top(const std::string& function, const Json& argument, Deadline deadline);
  // In the parent's document, with the element that holds `child` as a first argument.
  Json invoke_on_frame(const Document& child, const std::string& function, const Json& argument,
                       Deadline deadline);
  // The same call as script text.
  static std::string call_text(const std::string& function, const Json& argument);

  const Document& parent_of(const Document& child) const;

  enum class Stage { requested, committed, parsed, loaded };
  Stage stage() const { return stage_; }
  int navigations() const { return navigations_; }
  const std::string& url() const { return url_; }
  const std::string& unreachable_url() const { return unreachable_url_; }  // on an error page

  // The cause, once it has closed or crashed.
  std::optional<std::string> ended() const {
    return ended_ ? ended_ : devtools_.why_dead(id_.session);
  }
  void end(const std::string& cause);

  // Until `ready`, which is checked after each event. Throws Broken if the tab ends first.
  bool wait_until(const std::function<bool()>& ready, Deadline deadline);

 private:
  void hear(const std::string& method, const Json& params);
  void track_documents(const std::string& method, const Json& params);
  void track_navigation(const std::string& method, const Json& params);
  Json value_of(const std::string& method, const Json& params, Deadline deadline);

  DevTools& devtools_;
  TabId id_;
  std::list<std::weak_ptr<DevTools::Listener>> listeners_;
  std::map<std::string, std::string> parents_;
  std::vector<Document> documents_;
  std::map<std::string, std::string> frame_elements_;  // object ids, by the child's context
  Stage stage_ = Stage::loaded;
  int navigations_ = 0;
  std::string url_ = "about:blank";
  std::string unreachable_url_;
  std::optional<std::string> ended_;
  Signal changed_;
};

// What a script threw, from the protocol's exceptionDetails.
std::string describe_exception(const Json& details);

}  // namespace framegate
