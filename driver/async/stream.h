#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/deadline.h"
#include "base/descriptor.h"

namespace framegate {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};
Pipe make_pipe();

// A pipe or socket whose reads and writes wait without blocking other tasks. One task may read
// while any number write.
class Stream {
 public:
  explicit Stream(Descriptor descriptor);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  // What has arrived. Empty at the end of the stream, and nothing if the deadline came first.
  std::optional<std::string> read_some(Deadline deadline = Deadline::never());

  // Up to `delimiter`, which is dropped. Nothing at the end of the stream; throws Broken past
  // `limit` bytes.
  std::optional<std::string> read_until(char delimiter, size_t limit);

  // Nothing if the stream ends first.
  std::optional<std::string> read_exactly(size_t size);

  // All of `bytes`, never mixed with another task's. False if the reader has gone, or the
  // deadline came first.
  bool write(std::string_view bytes, Deadline deadline = Deadline::never());

  // False if the deadline came first.
  bool wait_readable(Deadline deadline);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace framegate
