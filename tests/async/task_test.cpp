#include "async/task.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace framegate {
namespace {

TEST(Task, WakesWhenSignalled) {
  Signal signal;
  int value = 0;
  Task setter([&] {
    value = 1;
    signal.notify();
  });
  EXPECT_TRUE(signal.wait_until([&] { return value == 1; }, Deadline::after(60s)));
  EXPECT_FALSE(signal.wait(Deadline::after(1ms)));
}

TEST(Task, JoinRethrows) {
  Task failing([] { throw Broken("lost"); });
  EXPECT_THROW(failing.join(), Broken);
}

TEST(Task, DestructorCancelsNestedTasks) {
  int unwound = 0;
  const auto wait_for_ever = [&] {
    try {
      sleep_until(Deadline::never());
    } catch (const Cancelled&) {
      ++unwound;
      throw;
    }
  };
  {
    const Task outer([&] {
      const Task inner(wait_for_ever);
      wait_for_ever();
    });
    sleep_until(Deadline::after(20ms));
  }
  EXPECT_EQ(unwound, 2);
}

TEST(Task, KeepsItsOwnExceptionWhileWaitingInAHandler) {
  const auto fail_late = [](const char* name, Duration delay) {
    return [=] {
      try {
        throw Broken("{}", name);
      } catch (const Broken&) {
        sleep_until(Deadline::after(delay));
        throw;
      }
    };
  };
  Task first(fail_late("first", 2ms));
  Task second(fail_late("second", 8ms));
  EXPECT_THAT([&] { first.join(); }, testing::ThrowsMessage<Broken>(testing::StrEq("first")));
  EXPECT_THAT([&] { second.join(); }, testing::ThrowsMessage<Broken>(testing::StrEq("second")));
}

TEST(Task, ThreadWorkReportsItsFailure) {
  EXPECT_THROW(run_on_thread([] { throw BadInput("bad"); }), BadInput);
}

}  // namespace
}  // namespace framegate
