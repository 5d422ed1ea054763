#include "supervisor/worker_link.h"

#include "async/output.h"

namespace framegate {
namespace {

constexpr auto tick = 5s;
// A silent worker is asked after the first of these ticks, and given up at the last. Counting
// ticks, not reading the clock, lets a run be suspended and go on.
constexpr int ticks_to_ping = 2;
constexpr int ticks_to_give_up = 5;

}  // namespace

WorkerLink::WorkerLink(const FenceRequest& request)
    : fence_(std::make_unique<Fence>(request)),
      channel_(fence_->take_incoming(), fence_->take_outgoing()) {
  reader_.emplace([this] { read_answers(); });
  watchdog_.emplace([this] { watch_for_hang(); });
}

WorkerLink::~WorkerLink() {
  watchdog_.reset();
  reader_.reset();
  fence_.reset();  // ends a ping that is stuck in a full pipe
}

Fence& WorkerLink::fence() {
  if (lost()) {
    throw Broken("{}", loss_);
  }
  return *fence_;
}

void WorkerLink::ask(const Request& request, const Observer& observer) {
  fence().resume();
  const int id = ++last_id_;
  std::deque<Observation>& answers = answers_[id];
  channel_.send(id, request);
  for (bool done = false; !done;) {
    changed_.wait_until([&] { return !answers.empty() || lost(); }, Deadline::never());
    if (answers.empty()) {
      throw Broken("{}", loss_);
    }
    Observation observation = std::move(answers.front());
    answers.pop_front();
    done = std::holds_alternative<Done>(observation);
    observer(std::move(observation));
  }
  answers_.erase(id);
}

void WorkerLink::read_answers() {
  try {
    while (auto message = channel_.next_observation()) {
      ++heard_;
      if (const auto asked = answers_.find(message->id); asked != answers_.end()) {
        asked->second.push_back(std::move(message->body));
        changed_.notify();
      }
    }
    lose(fence_->why_ended());
  } catch (const std::exception& failure) {
    lose(fmt::format("the worker's answer cannot be read: {}", failure.what()));
  }
}

void WorkerLink::watch_for_hang() {
  for (int silent = 0; silent < ticks_to_give_up;) {
    const size_t before = heard_;
    sleep_until(Deadline::after(tick));
    silent = heard_ == before && !answers_.empty() ? silent + 1 : 0;
    if (silent == ticks_to_ping && (!ping_ || ping_->done())) {
      ping_.emplace([this] { channel_.send(++last_id_, Ping{}); });
    }
  }
  lose(fmt::format("the worker hangs: it has not answered for {} s{}",
                   tick.count() * ticks_to_give_up, excerpt(fence_->log())));
  reader_.reset();
  fence_.reset();  // ends a request that is stuck in a full pipe
}

void WorkerLink::lose(const std::string& why) {
  if (!lost()) {
    loss_ = why;
  }
  changed_.notify();
}

}  // namespace framegate
