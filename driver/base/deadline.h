#pragma once

#include <algorithm>
#include <chrono>

namespace framegate {

// CLOCK_MONOTONIC, which Chromium uses too: marks from every source share one timeline.
using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;
using Duration = Clock::duration;
using namespace std::chrono_literals;

inline double to_ms(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

inline Duration from_ms(double ms) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double, std::milli>(ms));
}

// Passed down through calls, so that an inner wait never outlives its caller's.
class Deadline {
 public:
  explicit Deadline(Instant at) : at_(at) {}
  static Deadline after(Duration duration) { return Deadline(Clock::now() + duration); }
  static Deadline never() { return Deadline(Instant::max()); }

  Instant at() const { return at_; }
  bool passed() const { return Clock::now() >= at_; }
  Duration left() const { return std::max(at_ - Clock::now(), Duration::zero()); }
  // This deadline, or `duration` from now if that comes first.
  Deadline within(Duration duration) const {
    return Deadline(std::min(at_, Clock::now() + duration));
  }

 private:
  Instant at_;
};

}  // namespace framegate
