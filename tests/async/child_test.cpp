#include <gmock/gmock.h>

#include <csignal>

#include "async/output.h"
#include "base/error.h"

namespace framegate {
namespace {

using testing::HasSubstr;

TEST(Child, GivesOutputAndStatus) {
  const Finished done = run_command(
      {.argv = {"sh", "-c", "pwd; echo $WORD >&2; exit 4"}, .cwd = "/usr", .env = {{"WORD", "hi"}}},
      Deadline::after(60s));
  EXPECT_EQ(done.out, "/usr\n");
  EXPECT_EQ(done.err, "hi\n");
  EXPECT_EQ(done.exit.describe(), "exited with status 4");
}

TEST(Child, GetsNumberedDescriptors) {
  Pipe pipe = make_pipe();
  Child child(
      {.argv = {"sh", "-c", "printf 'a;b;' >&4"}, .descriptors = {{4, pipe.write_end.get()}}});
  pipe.write_end = Descriptor();
  Stream stream(std::move(pipe.read_end));
  EXPECT_EQ(stream.read_until(';', 10), "a");
  EXPECT_EQ(stream.read_until(';', 10), "b");
  EXPECT_EQ(stream.read_until(';', 10), std::nullopt);
}

TEST(Child, NamesAProgramThatCannotStart) {
  EXPECT_THAT([] { const Child child({.argv = {"/no/such"}}); },
              testing::ThrowsMessage<Broken>(HasSubstr("cannot start /no/such: No such file")));
}

TEST(Child, IsStoppedBySignal) {
  Child child({.argv = {"sleep", "600"}});
  EXPECT_FALSE(child.wait(Deadline::after(1ms)));
  EXPECT_EQ(child.stop(Deadline::after(60s)).signal, SIGTERM);
}

TEST(Output, KeepsTheStartAndEndOfAFlood) {
  Output output(1000);
  Child child({.argv = {"seq", "1000000"}, .descriptors = {{1, output.descriptor()}}});
  child.wait();
  const std::string text = output.text();
  EXPECT_LT(text.size(), 2000);
  EXPECT_THAT(excerpt(text), testing::StartsWith("\n  | 1\n  | 2\n"));
  EXPECT_THAT(excerpt(text), testing::EndsWith("  | 999999\n  | 1000000"));
}

}  // namespace
}  // namespace framegate
