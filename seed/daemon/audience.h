#pragma once

#include <memory>
#include <string>
#include <vector>

#include "daemon/net.h"

namespace switchyard {

/// Sockets that are all sent the same messages. Those that have closed drop out.
class Audience {
 public:
  void add(const std::weak_ptr<Socket>& socket) {
    std::erase_if(sockets_, [&](const auto& member) {
      return member.expired() || member.lock() == socket.lock();
    });
    sockets_.push_back(socket);
  }

  void send(Frame frame, std::string message) const {
    const auto shared = std::make_shared<const std::string>(std::move(message));
    for (const auto& member : sockets_) {
      if (const auto socket = member.lock()) {
        socket->send(frame, shared);
      }
    }
  }

 private:
  std::vector<std::weak_ptr<Socket>> sockets_;
};

}  // namespace switchyard
