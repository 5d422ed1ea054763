#include "steps/socket_steps.h"

#include "base/encoding.h"
#include "base/text.h"
#include "steps/checks.h"
#include "steps/client_pool.h"
#include "steps/figures.h"

namespace framegate {
namespace {

using namespace shape;

void connect_clients(const StepCall& call) {
  const Json& args = call.args;
  Headers headers = args.value("headers", Headers());
  if (args.contains("protocols")) {
    headers["Sec-WebSocket-Protocol"] = join(args.at("protocols"), ", ");
  }
  const std::string name = ClientPool::name_in(call);
  for (int index = 0; index < args.value("count", 1); ++index) {
    ClientPool::of(call.session)
        .connect(args.contains("count") ? fmt::format("{}-{}", name, index) : name, args.at("url"),
                 headers, call.deadline);
  }
}

void send_message(const StepCall& call) {
  const Json& args = call.args;
  const bool binary = args.contains("base64") || args.value("binary", false);
  const std::string message = args.contains("json")   ? to_text(args.at("json"))
                              : args.contains("text") ? plain_text(args.at("text"))
                                                      : from_base64(plain_text(args.at("base64")));
  for (const auto& client : ClientPool::of(call.session).require(ClientPool::name_in(call))) {
    const Instant began = client->send(message, binary, call.deadline);
    if (Timeline* timeline = timeline_of(call)) {
      note_span(*timeline, began, began);
    }
  }
}

void await_message(const StepCall& call) {
  // An answer to something earlier would end a timing before it began.
  Timeline* timeline = timeline_of(call);
  const Instant earliest =
      timeline != nullptr ? timeline->started.value_or(Clock::now()) : Instant();
  const auto wanted = [&](const Heard& message) {
    return message.time >= earliest && !failed_check(call.args, message.text);
  };
  for (const auto& client : ClientPool::of(call.session).require(ClientPool::name_in(call))) {
    const std::optional<Heard> message = client->take(wanted, call.deadline);
    if (!message) {
      throw Broken("no such message came to client '{}'\n  wanted: {}\n  saw: {}", client->name(),
                   shorten(to_text(call.args), 400), client->describe_messages());
    }
    save_values(call.args, "the message", message->text, call.scope);
    if (timeline != nullptr) {
      note_span(*timeline, earliest, message->time);
      note_json(*timeline, message->text);
    }
  }
}

void disconnect_clients(const StepCall& call) {
  ClientPool& pool = ClientPool::of(call.session);
  for (const auto& client : pool.require(ClientPool::name_in(call))) {
    pool.disconnect(client->name());
  }
}

}  // namespace

std::vector<StepDefinition> socket_steps() {
  const Field clients = {"client", text(), "A name, or a glob for each of several"};
  return {
      {.name = "connect",
       .help = "Open a WebSocket, which stays open to the end of the sample",
       .shape =
           map({{"url", url(), "With ws:// or http://", required},
                ClientPool::name_field(),
                {"count", from_to(1, 10'000), "This many clients, named NAME-0, NAME-1 and so on"},
                {"headers", dict(text()), "Of the handshake"},
                {"protocols", list(text()), "Subprotocols to offer"}})
               .shorthand("url"),
       .run = connect_clients},
      {.name = "send",
       .help = "Send a WebSocket message",
       .shape = map({{"text", text(), "This text"},
                     {"json", any(), "This, as JSON"},
                     {"base64", text(), "These bytes, in a binary frame"},
                     {"binary", boolean(), "Put text or JSON in a binary frame"},
                     clients})
                    .shorthand("text")
                    .checked(one_of({"text", "json", "base64"})),
       .run = send_message},
      {.name = "await",
       .help = "Take the oldest WebSocket message that passes the checks, or wait for one",
       .shape = text_checks().with({clients, save_field()}),
       .run = await_message,
       .declare = declare_saved},
      {.name = "disconnect",
       .help = "Drop a WebSocket",
       .shape = map({clients}).shorthand("client"),
       .run = disconnect_clients},
  };
}

}  // namespace framegate
