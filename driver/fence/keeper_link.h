#pragma once

#include "async/child.h"
#include "base/descriptor.h"
#include "fence/keeper.h"

namespace framegate {

// A running keeper and its scratch folder, which goes with this object, or with this process,
// however that dies. One that is given no orders only keeps the folder.
class KeeperLink {
 public:
  // `setting` gives the folder and the standard streams of the command to come. Throws Broken.
  explicit KeeperLink(Command setting = {});
  ~KeeperLink();
  KeeperLink(const KeeperLink&) = delete;
  KeeperLink& operator=(const KeeperLink&) = delete;

  const fs::path& scratch() const { return scratch_; }
  Child& process() { return *process_; }

  // At most once.
  void give(const KeeperOrders& orders);

 private:
  Descriptor orders_;
  std::optional<Child> process_;
  fs::path scratch_;
};

}  // namespace framegate
