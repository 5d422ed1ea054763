#pragma once

#include <set>

#include "browser/tab.h"

namespace framegate {

// The local and session storage that a context starts with. Each origin gets it once, so that a
// page which logs out stays logged out.
class FirstStorage {
 public:
  // From a scenario's `browser`, and what Page::save_login() gave, or null.
  FirstStorage(const Json& settings, const Json& login);

  void attach(Tab& tab);

 private:
  struct Attached {
    Tab::Subscription subscription;
    std::vector<ReplyPtr> scripts;
  };

  void renew_script(Tab& tab);

  Json stores_;
  std::set<std::string> filled_;  // origins
  std::map<Tab*, Attached> tabs_;
};

}  // namespace framegate
