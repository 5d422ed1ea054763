#pragma once

#include <optional>

#include "async/stream.h"
#include "plan/protocol.h"

namespace framegate {

template <typename Body>
struct Message {
  int id = 0;
  Body body;
};

// Either end of the link between a supervisor and a worker. A message is a line of JSON and then
// the raw bytes that the line counts.
class Channel {
 public:
  Channel(Descriptor incoming, Descriptor outgoing);

  // False if the other end has gone.
  bool send(int id, const Request& request);
  bool send(int id, const Observation& observation);

  // Nothing once the other end has gone. Throws Broken on a message that is not ours.
  std::optional<Message<Request>> next_request();
  std::optional<Message<Observation>> next_observation();

 private:
  Stream incoming_;
  Stream outgoing_;
};

}  // namespace framegate
