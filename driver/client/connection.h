#pragma once

#include <span>

#include "async/stream.h"
#include "client/address.h"

namespace framegate {

// A TCP connection that knows when its bytes reached this machine. That time is the kernel's, so
// it is right however many other connections the driver had to read first.
class Connection {
 public:
  // Throws Broken.
  Connection(const Address& address, Deadline deadline);

  // Zero at the end of the stream, or at the deadline.
  size_t read(std::span<char> into, Deadline deadline);
  // Of the last bytes read.
  Instant arrived() const { return arrived_; }

  bool write(std::string_view bytes, Deadline deadline) { return stream_.write(bytes, deadline); }

 private:
  int socket_;
  Stream stream_{Descriptor(socket_)};
  Instant arrived_;
  unsigned reads_ = 0;
};

}  // namespace framegate
