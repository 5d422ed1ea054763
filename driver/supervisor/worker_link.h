#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "async/task.h"
#include "channel/channel.h"
#include "fence/fence.h"

namespace framegate {

// A worker in its fence, as something that answers requests.
class WorkerLink {
 public:
  using Observer = std::function<void(Observation)>;

  explicit WorkerLink(const FenceRequest& request);
  ~WorkerLink();
  WorkerLink(const WorkerLink&) = delete;
  WorkerLink& operator=(const WorkerLink&) = delete;

  // Gives the observer each part of the answer, the Done last. Several tasks may ask at once.
  // Throws Broken if the worker is lost or hangs.
  void ask(const Request& request, const Observer& observer);

  bool lost() const { return !loss_.empty(); }

  // Throws Broken once the worker is lost.
  Fence& fence();

 private:
  void read_answers();
  void watch_for_hang();
  void lose(const std::string& why);

  std::unique_ptr<Fence> fence_;
  Channel channel_;
  int last_id_ = 0;
  size_t heard_ = 0;  // messages so far
  std::map<int, std::deque<Observation>> answers_;
  std::string loss_;
  Signal changed_;
  std::optional<Task> ping_;
  std::optional<Task> reader_;
  std::optional<Task> watchdog_;
};

}  // namespace framegate
