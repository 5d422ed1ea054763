#include "fence/keeper_link.h"

#include <climits>

#include "async/stream.h"
#include "async/task.h"
#include "base/error.h"
#include "base/files.h"

namespace framegate {

KeeperLink::KeeperLink(Command setting) {
  Pipe to_keeper = make_pipe();
  Pipe from_keeper = make_pipe();
  setting.argv = {program_folder() / "framegate-keeper"};
  setting.descriptors.insert({{keeper_orders_descriptor, to_keeper.read_end.get()},
                              {keeper_scratch_descriptor, from_keeper.write_end.get()}});
  process_.emplace(setting);
  orders_ = std::move(to_keeper.write_end);
  from_keeper.write_end = Descriptor();
  const std::string answer =
      Stream(std::move(from_keeper.read_end)).read_until('\0', PATH_MAX).value_or("");
  if (!answer.starts_with('/')) {
    throw Broken("{}", answer.empty() ? "framegate-keeper ended as it started" : answer);
  }
  scratch_ = answer;
}

KeeperLink::~KeeperLink() {
  const CancelShield shield;
  orders_ = Descriptor();
  process_->stop(Deadline::after(120s));
  std::error_code gone;
  fs::remove_all(scratch_, gone);  // where the keeper was killed
}

void KeeperLink::give(const KeeperOrders& orders) {
  Stream(std::move(orders_)).write(encode_orders(orders));
}

}  // namespace framegate
