#include "browser/browser_pool.h"

#include <algorithm>

namespace framegate {
namespace {

bool is_free(const std::shared_ptr<Browser>& browser) {
  return browser.use_count() == 1;
}

}  // namespace

void BrowserPool::launch(int count, Deadline deadline) {
  side_by_side(std::vector<std::function<void()>>(count, [&] {
    std::shared_ptr<Browser> browser = Browser::launch(program_, deadline);
    browsers_.push_back(std::move(browser));
  }));
}

std::shared_ptr<Browser> BrowserPool::lease(Deadline deadline) {
  // Ending a browser waits, so the list is put right first.
  std::vector<std::shared_ptr<Browser>> spent;
  for (auto& browser : std::exchange(browsers_, {})) {
    (is_free(browser) && !browser->usable() ? spent : browsers_).push_back(std::move(browser));
  }
  const auto free = std::ranges::find_if(browsers_, is_free);
  if (free != browsers_.end()) {
    return *free;
  }
  std::shared_ptr<Browser> browser = Browser::launch(program_, deadline);
  browsers_.push_back(browser);
  return browser;
}

void BrowserPool::finish_chores(Deadline deadline) {
  for (const auto& browser : std::vector(browsers_)) {
    if (browser->usable()) {
      browser->finish_chores(deadline);
    }
  }
}

}  // namespace framegate
