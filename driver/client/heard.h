#pragma once

#include <string>

#include "client/http.h"

namespace framegate {

// Something that a WebSocket client or a mock upstream saw.
struct Heard {
  std::string seen_by;  // its name
  std::string moment;   // of a mock: "request", "first_chunk" or "end"; of a client: "" or "lost"
  std::string text;     // what the client got, or the body of the request to the mock
  Headers headers;      // of that request
  Instant time;
};

}  // namespace framegate
