#include "async/task.h"

#include <boost/asio/post.hpp>
#include <boost/asio/spawn.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cxxabi.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

#include <algorithm>
#include <list>
#include <optional>
#include <thread>
#include <utility>

#include "async/loop.h"

namespace framegate {

namespace asio = boost::asio;

struct Stack {
  const void* bottom = nullptr;
  size_t bytes = 0;
};

struct Coroutine {
  Stack caller;                              // the stack that last resumed it
  std::optional<asio::yield_context> yield;  // none for the main stack
  asio::steady_timer alarm{event_loop()};    // cancelled to wake the coroutine early
  bool cancel_pending = false;
  int shields = 0;
  bool done = false;
  std::exception_ptr failure;
  Signal ended;
};

namespace {

constexpr size_t stack_bytes = size_t{1} << 20U;

std::shared_ptr<Coroutine>& current() {
  static auto* const running = new std::shared_ptr(std::make_shared<Coroutine>());
  return *running;
}

// The C++ runtime keeps the exceptions being handled per thread (Itanium ABI, section 2.2.2).
// Each coroutine needs its own, or waiting in a handler or while unwinding would mix them up.
struct ExceptionState {
  void* caught = nullptr;
  unsigned uncaught = 0;
};

ExceptionState& exception_state() {
  return *reinterpret_cast<ExceptionState*>(abi::__cxa_get_globals());
}

// AddressSanitizer must know which stack an exception unwinds. Returns the one that it knew.
Stack announce([[maybe_unused]] Stack stack) {
#ifdef __SANITIZE_ADDRESS__
  void* unused = nullptr;
  __sanitizer_start_switch_fiber(&unused, stack.bottom, stack.bytes);
  __sanitizer_finish_switch_fiber(unused, &stack.bottom, &stack.bytes);
#endif
  return stack;
}

void throw_if_cancelled(Coroutine& self) {
  if (self.shields == 0 && std::exchange(self.cancel_pending, false)) {
    throw Cancelled{};
  }
}

// Until the deadline, or until the alarm is cancelled.
void suspend(Deadline deadline) {
  const std::shared_ptr<Coroutine> self = current();
  throw_if_cancelled(*self);
  const ExceptionState exceptions = std::exchange(exception_state(), {});
  self->alarm.expires_at(deadline.at());
  if (self->yield) {
    boost::system::error_code woken_early;
    const Stack own = announce(self->caller);
    self->alarm.async_wait((*self->yield)[woken_early]);
    self->caller = announce(own);
  } else {
    bool awake = false;
    self->alarm.async_wait([&](boost::system::error_code) { awake = true; });
    while (!awake) {
      event_loop().run_one();
    }
  }
  exception_state() = exceptions;
  current() = self;
  throw_if_cancelled(*self);
}

}  // namespace

asio::io_context& event_loop() {
  // Never destroyed: at exit, handlers may refer to objects that are already gone.
  static asio::io_context* const loop = [] {
    auto* made = new asio::io_context(1);
    made->get_executor().on_work_started();
    return made;
  }();
  return *loop;
}

void Signal::notify() {
  for (const std::shared_ptr<Coroutine>& waiter : std::exchange(waiters_, {})) {
    waiter->alarm.cancel();
  }
}

bool Signal::wait(Deadline deadline) {
  const std::shared_ptr<Coroutine> self = current();
  waiters_.push_back(self);
  try {
    do {
      suspend(deadline);
    } while (!deadline.passed() && std::ranges::find(waiters_, self) != waiters_.end());
  } catch (const Cancelled&) {
    std::erase(waiters_, self);
    throw;
  }
  return std::erase(waiters_, self) == 0;
}

bool Signal::wait_until(const std::function<bool()>& ready, Deadline deadline) {
  while (!ready()) {
    if (!wait(deadline) || deadline.passed()) {
      return ready();
    }
  }
  return true;
}

void sleep_until(Deadline deadline) {
  Signal().wait(deadline);
}

Task::Task(std::function<void()> body) : coroutine_(std::make_shared<Coroutine>()) {
  auto run = [self = coroutine_, work = std::move(body)](const asio::yield_context& yield) mutable {
    self->yield.emplace(yield);
    current() = self;
    const auto* top = static_cast<const char*>(__builtin_frame_address(0));
    self->caller = announce({top - stack_bytes, stack_bytes});
    try {
      throw_if_cancelled(*self);
      std::exchange(work, nullptr)();
    } catch (const Cancelled&) {
      self->failure = nullptr;
    } catch (const std::exception&) {
      self->failure = std::current_exception();
    }
    self->yield.reset();
    self->done = true;
    self->ended.notify();
    announce(self->caller);
  };
  asio::post(event_loop(), [start = std::move(run)]() mutable {
    asio::spawn(asio::any_io_executor(event_loop().get_executor()), std::allocator_arg,
                boost::context::protected_fixedsize_stack(stack_bytes), std::move(start),
                [](const std::exception_ptr&) {});
  });
}

Task::~Task() {
  cancel();
  const CancelShield shield;
  coroutine_->ended.wait_until([&] { return done(); }, Deadline::never());
}

bool Task::done() const {
  return coroutine_->done;
}

bool Task::join(Deadline deadline) {
  if (!coroutine_->ended.wait_until([&] { return done(); }, deadline)) {
    return false;
  }
  if (coroutine_->failure) {
    std::rethrow_exception(coroutine_->failure);
  }
  return true;
}

void Task::cancel() {
  coroutine_->cancel_pending = true;
  coroutine_->alarm.cancel();
}

CancelShield::CancelShield() {
  ++current()->shields;
}

CancelShield::~CancelShield() {
  --current()->shields;
}

void TaskMutex::lock() {
  released_.wait_until([&] { return !held_; }, Deadline::never());
  held_ = true;
}

void TaskMutex::unlock() {
  held_ = false;
  released_.notify();
}

void side_by_side(const std::vector<std::function<void()>>& bodies) {
  size_t ended = 0;
  std::exception_ptr failure;
  Signal changed;
  std::list<Task> tasks;
  for (const std::function<void()>& body : bodies) {
    tasks.emplace_back([&] {
      try {
        body();
      } catch (const std::exception&) {
        failure = failure ? failure : std::current_exception();
      }
      ++ended;
      changed.notify();
    });
  }
  changed.wait_until([&] { return failure || ended == bodies.size(); }, Deadline::never());
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void run_on_thread(const std::function<void()>& work) {
  static asio::thread_pool pool(std::max(1U, std::thread::hardware_concurrency()));
  std::exception_ptr failure;
  bool done = false;
  Signal ended;
  asio::post(pool, [&] {
    try {
      work();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    asio::post(event_loop(), [&] {
      done = true;
      ended.notify();
    });
  });
  const CancelShield shield;  // the thread uses this stack
  ended.wait_until([&] { return done; }, Deadline::never());
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace framegate
