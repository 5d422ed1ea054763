#include "channel/channel.h"

namespace framegate {
namespace {

constexpr size_t max_message_bytes = size_t{1} << 30U;

template <typename Body>
bool write_message(Stream& stream, int id, const Body& body) {
  return std::visit(
      [&](const auto& part) {
        std::string_view bytes;
        if constexpr (requires { part.bytes; }) {
          bytes = part.bytes;
        }
        const Json head = {
            {"id", id}, {"kind", body.index()}, {"bytes", bytes.size()}, {"body", part}};
        return stream.write(to_text(head).append("\n").append(bytes));
      },
      body);
}

template <typename Body, size_t index = 0>
Body decode(const Json& head, std::string& bytes) {
  if constexpr (index == std::variant_size_v<Body>) {
    throw Broken("the supervisor and the worker are different versions of framegate");
  } else {
    if (head.at("kind") != index) {
      return decode<Body, index + 1>(head, bytes);
    }
    auto part = head.at("body").get<std::variant_alternative_t<index, Body>>();
    if constexpr (requires { part.bytes; }) {
      part.bytes = std::move(bytes);
    }
    return part;
  }
}

template <typename Body>
std::optional<Message<Body>> read_message(Stream& stream) {
  const auto line = stream.read_until('\n', max_message_bytes);
  if (!line) {
    return std::nullopt;
  }
  Json head;
  try {
    head = parse_json(*line, "a message between supervisor and worker");
  } catch (const BadInput& error) {
    throw Broken("{}", error.what());
  }
  const size_t size = head.at("bytes");
  if (size > max_message_bytes) {
    throw Broken("a capture or log is larger than the limit of {} bytes", max_message_bytes);
  }
  auto bytes = stream.read_exactly(size);
  if (!bytes) {
    return std::nullopt;
  }
  return Message<Body>{head.at("id"), decode<Body>(head, *bytes)};
}

}  // namespace

Channel::Channel(Descriptor incoming, Descriptor outgoing)
    : incoming_(std::move(incoming)), outgoing_(std::move(outgoing)) {}

bool Channel::send(int id, const Request& request) {
  return write_message(outgoing_, id, request);
}

bool Channel::send(int id, const Observation& observation) {
  return write_message(outgoing_, id, observation);
}

std::optional<Message<Request>> Channel::next_request() {
  return read_message<Request>(incoming_);
}

std::optional<Message<Observation>> Channel::next_observation() {
  return read_message<Observation>(incoming_);
}

}  // namespace framegate
