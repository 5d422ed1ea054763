#pragma once

#include <memory>
#include <vector>

#include "browser/browser.h"

namespace framegate {

// A worker's browsers: one for each scenario that is under way.
class BrowserPool {
 public:
  explicit BrowserPool(std::string program) : program_(std::move(program)) {}

  // Side by side, so that scenarios need not wait for them.
  void launch(int count, Deadline deadline);

  // It is free again when the caller lets go of it.
  std::shared_ptr<Browser> lease(Deadline deadline);

  // Until no browser has work in the background.
  void finish_chores(Deadline deadline);

 private:
  std::string program_;
  std::vector<std::shared_ptr<Browser>> browsers_;
};

}  // namespace framegate
