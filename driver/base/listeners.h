#pragma once

#include <functional>
#include <list>
#include <memory>

namespace framegate {

// Those who want to hear of an event. None may come or go while one is being told.
template <typename Event>
class Listeners {
 public:
  using Listener = std::function<void(const Event&)>;

  // Listens for as long as the result lives, which must not outlive this.
  [[nodiscard]] std::shared_ptr<void> add(Listener listener) {
    const auto entry = listeners_.insert(listeners_.end(), std::move(listener));
    return {nullptr, [this, entry](void* /*nothing*/) { listeners_.erase(entry); }};
  }

  void tell(const Event& event) const {
    for (const Listener& listener : listeners_) {
      listener(event);
    }
  }

 private:
  std::list<Listener> listeners_;
};

}  // namespace framegate
