#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/deadline.h"

// One event loop for each process, on its main thread. A Task is a stackful Asio coroutine, so
// code that waits reads as plain blocking code, and other tasks run only while it waits. Waiting
// outside any task runs the loop.

namespace framegate {

// Thrown from a wait in a cancelled task. Not a std::exception, so that it passes error handlers.
struct Cancelled {};

struct Coroutine;

// Wakes those that wait for some state to change.
class Signal {
 public:
  void notify();

  // False if the deadline came first.
  bool wait(Deadline deadline);

  // Checks `ready` now and after each notify. False if the deadline came first.
  bool wait_until(const std::function<bool()>& ready, Deadline deadline);

 private:
  std::vector<std::shared_ptr<Coroutine>> waiters_;
};

void sleep_until(Deadline deadline);

// Runs `body` beside the caller, from the caller's next wait on. The destructor cancels it and
// waits for it to end, so declare a Task after all that its body uses.
class Task {
 public:
  explicit Task(std::function<void()> body);
  ~Task();
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  bool done() const;

  // Rethrows what the body threw. False if the deadline came first.
  bool join(Deadline deadline = Deadline::never());

  // The task's present or next wait throws Cancelled, once; it may still wait as it cleans up.
  void cancel();

 private:
  std::shared_ptr<Coroutine> coroutine_;
};

// While one lives, the current task's waits are not cancelled. For destructors that must wait.
class CancelShield {
 public:
  CancelShield();
  ~CancelShield();
  CancelShield(const CancelShield&) = delete;
  CancelShield& operator=(const CancelShield&) = delete;
};

// Lets one task at a time through; use it with std::scoped_lock.
class TaskMutex {
 public:
  void lock();
  void unlock();

 private:
  bool held_ = false;
  Signal released_;
};

// Runs all of them at once. The first failure cancels the rest, and is rethrown.
void side_by_side(const std::vector<std::function<void()>>& bodies);

// Runs `work` on a pool of one thread for each core, while other tasks go on, and rethrows what
// it threw. `work` must not use tasks, signals, streams or children.
void run_on_thread(const std::function<void()>& work);

}  // namespace framegate
