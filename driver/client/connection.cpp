#include "client/connection.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <array>
#include <cstring>

#include "async/task.h"
#include "base/error.h"

namespace framegate {
namespace {

// The usual soft limit of 1,024 descriptors is too few for a thousand clients.
void make_room_above(int descriptor) {
  constexpr rlim_t spare = 256;
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) == 0 && descriptor + spare > limit.rlim_cur) {
    limit.rlim_cur = std::min(limit.rlim_max, 2 * limit.rlim_cur);
    ::setrlimit(RLIMIT_NOFILE, &limit);
  }
}

// Blocks.
Descriptor dial(const Address& address, Duration patience) {
  const std::string& host = address.host;
  const std::string bare = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const int unknown = ::getaddrinfo(bare.c_str(), address.port.c_str(), &wanted, &first);
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner(first, ::freeaddrinfo);
  std::string cause = unknown != 0 ? ::gai_strerror(unknown) : "";
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    Descriptor socket(::socket(entry->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval timeout{.tv_sec = patience / 1s + 1};
    const int on = 1;
    if (socket.get() >= 0 &&
        ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) == 0 &&
        ::setsockopt(socket.get(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on) == 0 &&
        ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
        ::connect(socket.get(), entry->ai_addr, entry->ai_addrlen) == 0) {
      return socket;
    }
    cause = std::strerror(errno);
  }
  throw Broken("cannot connect to {}:{}: {}{}", host, address.port, cause, network_hint(host));
}

int open_socket(const Address& address, Deadline deadline) {
  Descriptor socket;
  run_on_thread([&] { socket = dial(address, deadline.left()); });
  make_room_above(socket.get());
  return socket.release();
}

// The kernel's stamp is of the wall clock, so only its age is used.
Duration age_of(msghdr& message) {
  const cmsghdr* control = CMSG_FIRSTHDR(&message);
  if (control == nullptr || control->cmsg_type != SCM_TIMESTAMPNS) {
    return {};
  }
  timespec stamp{};
  std::memcpy(&stamp, CMSG_DATA(control), sizeof stamp);
  const Duration now = std::chrono::system_clock::now().time_since_epoch();
  return std::max(now - stamp.tv_sec * 1s - stamp.tv_nsec * 1ns, Duration::zero());
}

}  // namespace

Connection::Connection(const Address& address, Deadline deadline)
    : socket_(open_socket(address, deadline)) {}

size_t Connection::read(std::span<char> into, Deadline deadline) {
  constexpr unsigned reads_in_a_turn = 64;
  if (++reads_ % reads_in_a_turn == 0) {
    sleep_until(Deadline::after(0s));  // a flood must not starve other tasks
  }
  while (stream_.wait_readable(deadline)) {
    iovec buffer{into.data(), into.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control{};
    msghdr message{.msg_iov = &buffer,
                   .msg_iovlen = 1,
                   .msg_control = control.data(),
                   .msg_controllen = control.size()};
    const ssize_t count = ::recvmsg(socket_, &message, 0);
    if (count > 0) {
      const Duration age = age_of(message);
      arrived_ = std::max(arrived_, Clock::now() - age);
      return count;
    }
    if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      break;
    }
  }
  return 0;
}

}  // namespace framegate
