#pragma once

#include "browser/page.h"

namespace framegate {

// The page did not come to rest.
struct Unrest {
  std::string reason;
  // Two shots that differ, where it kept changing. Empty where it kept waiting.
  std::string before;
  std::string after;
};

// Brings a page to rest for one still, and gives it back as it was when destroyed.
//
// The page's timers are held, and fired in order only when nothing else is going on. So the
// result does not depend on the machine's speed, and a second of the page's time costs almost none.
class Rest {
 public:
  using Camera = std::function<std::string()>;

  Rest(Page& page, const Json& still, std::string golden_hash, Deadline deadline);
  Rest(const Rest&) = delete;
  Rest& operator=(const Rest&) = delete;
  ~Rest();

  // A shot of the page at rest. Throws Unrest.
  std::string shoot(const Camera& camera);

  // For the steps before a shot: where the page goes on changing, it only waits for a while.
  void calm();

  // Whether the page has begun to work or change since it was last at rest.
  bool stirred();

  // Whether it had a timer then that may be a debounced handler.
  bool timer_soon() const;

  const std::vector<std::string>& failed_fonts() const { return report_.failed_fonts; }

 private:
  struct Report {
    bool changed = false;
    bool animating = false;
    std::optional<double> next_timer;
    std::string waits_for;
    bool working = false;     // on its own thread
    bool ticking = false;     // messages come at a steady beat
    Duration may_tick_for{};  // until a socket or a worker has been silent for a beat
    std::vector<std::string> failed_fonts;
  };

  void look();
  void merge(const Json& document, std::set<std::string>& streams);
  bool is_ignored(const std::string& url) const;
  std::string pending_request(const std::set<std::string>& streams);
  // Until nothing is left to wait for. Says whether the page changed meanwhile.
  bool await_work();
  void advance(double ms);
  std::string settle(const Camera& camera);

  Page& page_;
  std::string golden_hash_;
  Json shot_;
  std::vector<UrlGlob> ignored_;
  Deadline deadline_;
  double patience_ms_;
  std::shared_ptr<void> takeover_;
  Report report_;
};

}  // namespace framegate
