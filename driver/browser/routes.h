#pragma once

#include <set>

#include "browser/tab.h"
#include "browser/url_glob.h"

namespace framegate {

// Answers, changes, holds and fails the requests and WebSocket messages of one browser context.
// Every route that matches applies, and of those that answer, the latest wins.
class Routes {
 public:
  explicit Routes(fs::path root) : root_(std::move(root)) {}

  // These give the commands that must be answered before the change is in force.
  std::vector<ReplyPtr> attach(Tab& tab);
  std::vector<ReplyPtr> add(const Json& route);
  std::vector<ReplyPtr> remove(const std::string& glob);

  // Lets go of what is held under the name, and holds no more.
  void release(const std::string& name);

  // Whether a route holds the request with this id. A still does not wait for it.
  bool holds(const std::string& request) const { return held_.contains(request); }
  // Whether a WebSocket message is on its way through us.
  bool relaying() const { return relaying_ > 0; }

  // Throws what went wrong in the background.
  void check() const;

 private:
  struct Route {
    UrlGlob glob;
    Json settings;
    int uses = 0;
  };
  using Chosen = std::vector<std::shared_ptr<Route>>;  // latest first

  std::vector<ReplyPtr> update();
  Chosen choose(const std::string& url, const std::string& method, bool counts);
  void spawn(std::function<void()> work);
  void hold_back(const Chosen& chosen, const std::string& request);
  void on_request(Tab& tab, const Json& paused);
  void on_response(Tab& tab, const Json& paused);
  void on_socket(Tab& tab, const Json& event);
  Json answer(const Json& route, const Json& request) const;

  fs::path root_;
  std::vector<std::shared_ptr<Route>> routes_;
  std::map<Tab*, Tab::Subscription> tabs_;
  std::map<std::string, Chosen> rewriting_;  // by request
  std::multiset<std::string> held_;
  int relaying_ = 0;
  Signal released_;
  std::exception_ptr failure_;
  std::list<Task> tasks_;
};

}  // namespace framegate
