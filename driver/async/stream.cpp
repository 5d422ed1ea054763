#include "async/stream.h"

#include <boost/asio/posix/stream_descriptor.hpp>
#include <fcntl.h>
#include <poll.h>

#include <array>
#include <csignal>
#include <cstring>
#include <mutex>

#include "async/loop.h"
#include "async/task.h"
#include "base/error.h"

namespace framegate {

using Waitable = boost::asio::posix::stream_descriptor;

struct Stream::State : std::enable_shared_from_this<State> {
  Waitable descriptor{event_loop()};
  std::string buffer;
  size_t consumed = 0;  // of the buffer
  Signal ready;
  std::array<bool, 2> awaited{};  // reading, writing
  TaskMutex writing;

  // May wake early; callers try their operation again.
  bool wait(Waitable::wait_type what, Deadline deadline) {
    const size_t side = what == Waitable::wait_read ? 0 : 1;
    if (!std::exchange(awaited.at(side), true)) {
      descriptor.async_wait(what, [self = shared_from_this(), side](boost::system::error_code) {
        self->awaited.at(side) = false;
        self->ready.notify();
      });
    }
    return ready.wait(deadline);
  }

  // Appends to the buffer. Zero at the end of the stream, and nothing at the deadline.
  std::optional<size_t> fill(Deadline deadline) {
    static std::array<char, size_t{256} * 1024> chunk;
    buffer.erase(0, std::exchange(consumed, 0));
    // Waiting first keeps a flood from starving other tasks.
    while (wait(Waitable::wait_read, deadline)) {
      const ssize_t count = ::read(descriptor.native_handle(), chunk.data(), chunk.size());
      if (count >= 0 || (errno != EAGAIN && errno != EINTR)) {
        const size_t size = std::max<ssize_t>(count, 0);
        buffer.append(chunk.data(), size);
        return size;
      }
    }
    return std::nullopt;
  }

  size_t buffered() const { return buffer.size() - consumed; }

  std::string take(size_t size) {
    return buffer.substr(std::exchange(consumed, consumed + size), size);
  }
};

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw Broken("cannot make a pipe: {}", std::strerror(errno));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Stream::Stream(Descriptor descriptor) : state_(std::make_shared<State>()) {
  std::signal(SIGPIPE, SIG_IGN);  // a reader that has gone is a result, not our death
  state_->descriptor.assign(descriptor.release());
  state_->descriptor.native_non_blocking(true);
}

Stream::~Stream() {
  boost::system::error_code ignored;
  // NOLINTNEXTLINE(bugprone-unused-return-value): a destructor has nobody to tell.
  state_->descriptor.close(ignored);
}

std::optional<std::string> Stream::read_some(Deadline deadline) {
  if (state_->buffered() == 0 && !state_->fill(deadline)) {
    return std::nullopt;
  }
  return state_->take(state_->buffered());
}

std::optional<std::string> Stream::read_until(char delimiter, size_t limit) {
  for (size_t searched = 0;;) {
    const size_t end = state_->buffer.find(delimiter, state_->consumed + searched);
    if (end != std::string::npos) {
      std::string message = state_->take(end - state_->consumed);
      ++state_->consumed;
      return message;
    }
    searched = state_->buffered();
    if (searched > limit) {
      throw Broken("a message is larger than the limit of {} bytes", limit);
    }
    if (state_->fill(Deadline::never()) == 0U) {
      return std::nullopt;
    }
  }
}

std::optional<std::string> Stream::read_exactly(size_t size) {
  while (state_->buffered() < size) {
    if (state_->fill(Deadline::never()) == 0U) {
      return std::nullopt;
    }
  }
  return state_->take(size);
}

bool Stream::write(std::string_view bytes, Deadline deadline) {
  const std::scoped_lock lock(state_->writing);
  const CancelShield shield;  // half a message would garble the next
  while (!bytes.empty()) {
    const ssize_t count = ::write(state_->descriptor.native_handle(), bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if ((errno != EAGAIN && errno != EINTR) ||
               !state_->wait(Waitable::wait_write, deadline)) {
      return false;
    }
  }
  return true;
}

bool Stream::wait_readable(Deadline deadline) {
  pollfd probe{.fd = state_->descriptor.native_handle(), .events = POLLIN};
  while (state_->buffered() == 0 && ::poll(&probe, 1, 0) <= 0) {
    if (deadline.passed() || !state_->wait(Waitable::wait_read, deadline)) {
      return false;
    }
  }
  return true;
}

}  // namespace framegate
