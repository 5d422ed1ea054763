#pragma once

#include <string>
#include <string_view>

#include "async/child.h"
#include "async/stream.h"
#include "async/task.h"

namespace framegate {

// Collects what a child writes. Past `limit` bytes it keeps the start and the end.
class Output {
 public:
  explicit Output(size_t limit = size_t{4} << 20U);

  // For Command::descriptors.
  int descriptor() const { return pipe_.write_end.get(); }

  // With all that has been written so far.
  std::string text();

  bool is_whole() const { return dropped_ == 0; }

  // Notified as output arrives.
  Signal& grown() { return grown_; }

 private:
  void append(std::string_view bytes);

  size_t limit_;
  std::string start_;
  std::string end_;
  size_t dropped_ = 0;
  Signal grown_;
  Pipe pipe_ = make_pipe();
  int read_end_ = pipe_.read_end.get();
  Stream stream_{std::move(pipe_.read_end)};
  Task reader_;
};

// The first and last ten lines, indented, each after a line break: the end of an error message.
std::string excerpt(std::string_view log);

struct Finished {
  Exit exit;
  std::string out;
  std::string err;
};

// Runs to the end. Throws Broken if it cannot start or the deadline passes, but not if it fails.
Finished run_command(Command command, Deadline deadline);

}  // namespace framegate
