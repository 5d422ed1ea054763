#include "browser/devtools.h"

#include "base/encoding.h"

namespace framegate {
namespace {

constexpr size_t max_message_bytes = size_t{1} << 30U;
constexpr const char* page_crashed = "the page crashed: its process ended, or ran out of memory";

// Takes a screenshot out of a reply, so that the JSON parser need not read megabytes of base64.
std::string cut_image(std::string& text) {
  constexpr std::string_view png_start = R"(ata":"iVBORw0KGgo)";
  constexpr size_t near_start = 100;
  const std::string_view start = std::string_view(text).substr(0, near_start);
  const size_t found = start.find(png_start);
  const bool from_script = start.find(R"("value":)") < found;
  if (!text.starts_with(R"({"id":)") || found == std::string_view::npos || from_script) {
    return "";
  }
  const size_t begin = found + png_start.find('i');
  const size_t size = text.find('"', begin) - begin;
  std::string image = from_base64(std::string_view(text).substr(begin, size));
  text.erase(begin, size);
  return image;
}

// A page's text may hold half of a surrogate pair, which is not JSON to our parser.
std::string replace_lone_surrogates(std::string text) {
  const auto is_half = [&](size_t at, std::string_view third_digits) {
    return at + 5 < text.size() && text.compare(at, 3, "\\ud") == 0 &&
           third_digits.find(text[at + 3]) != std::string_view::npos;
  };
  constexpr size_t escape_size = 6;
  for (size_t at = 0; (at = text.find('\\', at)) != std::string::npos; at += 2) {
    if (is_half(at, "89ab") && is_half(at + escape_size, "cdef")) {
      at += escape_size;
    } else if (is_half(at, "89abcdef")) {
      text.replace(at, escape_size, "\\ufffd");
    }
  }
  return text;
}

void settle(Reply& reply, std::exception_ptr failure) {
  reply.arrived = Clock::now();
  reply.failure = std::move(failure);
  reply.done.notify();
}

}  // namespace

bool Reply::wait(Deadline deadline) {
  return done.wait_until([&] { return arrived.has_value(); }, deadline);
}

const Json& Reply::get(Deadline deadline) {
  // A last look at the page, to say what it showed, may begin just as the time runs out.
  constexpr Duration grace = 1s;
  if (!wait(Deadline(std::max(deadline.at(), Clock::now() + grace)))) {
    throw Broken("{} did not answer in time ({}){}", session.empty() ? "Chromium" : "the page",
                 method, session.empty() ? "" : ": a script may be stuck in a loop");
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
  return result;
}

DevTools::DevTools(Descriptor from_browser, Descriptor to_browser,
                   std::function<std::string()> why_lost)
    : incoming_(std::move(from_browser)),
      outgoing_(std::move(to_browser)),
      why_lost_(std::move(why_lost)),
      writer_([this] { write_messages(); }),
      reader_([this] { read_messages(); }) {}

ReplyPtr DevTools::send(const std::string& session, const std::string& method, const Json& params) {
  auto reply = std::make_shared<Reply>();
  reply->method = method;
  reply->session = session;
  if (const auto cause = why_dead(session)) {
    settle(*reply, std::make_exception_ptr(Broken("{}", *cause)));
    return reply;
  }
  Json message = {{"id", ++last_id_}, {"method", method}, {"params", params}};
  if (!session.empty()) {
    message["sessionId"] = session;
  }
  unanswered_[last_id_] = reply;
  unsent_.append(to_text(message)).push_back('\0');
  queued_.notify();
  return reply;
}

void DevTools::listen(const std::string& session, Listener listener) {
  listeners_[session] = std::move(listener);
}

void DevTools::end_session(const std::string& session, const std::string& cause) {
  listeners_.erase(session);
  std::erase_if(unanswered_, [&](const auto& entry) {
    if (entry.second->session == session) {
      settle(*entry.second, std::make_exception_ptr(Broken("{}", cause)));
    }
    return entry.second->arrived.has_value();
  });
}

std::optional<std::string> DevTools::why_dead(const std::string& session) const {
  return crashed_.contains(session) ? page_crashed : lost_;
}

// A task of its own, so that sending never waits and a listener may send.
void DevTools::write_messages() {
  constexpr Duration stuck = 60s;
  do {
    queued_.wait_until([&] { return !unsent_.empty(); }, Deadline::never());
  } while (outgoing_.write(std::exchange(unsent_, ""), Deadline::after(stuck)));
}

void DevTools::read_messages() {
  try {
    while (auto text = incoming_.read_until('\0', max_message_bytes)) {
      take_message(std::move(*text));
    }
    lost_ = why_lost_();
  } catch (const std::exception& error) {
    lost_ = fmt::format("the link to Chromium broke: {}", error.what());
  }
  for (const auto& [id, reply] : std::exchange(unanswered_, {})) {
    settle(*reply, std::make_exception_ptr(Broken("{}", *lost_)));
  }
}

void DevTools::take_message(std::string text) {
  const Instant arrived = Clock::now();
  std::string image = cut_image(text);
  Json message = parse_json(replace_lone_surrogates(std::move(text)), "a message from Chromium");
  if (!message.contains("id")) {
    const Json params = std::move(message["params"]);
    take_event(message.value("sessionId", ""), message.at("method"), params);
    return;
  }
  const auto waiting = unanswered_.extract(message.at("id").get<int>());
  if (waiting) {
    Reply& reply = *waiting.mapped();
    const Json* error = find_path(message, "error.message");
    settle(reply, error == nullptr
                      ? nullptr
                      : std::make_exception_ptr(
                            Refused("Chromium refused {}: {}", reply.method, plain_text(*error))));
    reply.arrived = arrived;
    reply.result = std::move(message["result"]);
    reply.image = std::move(image);
  }
}

void DevTools::take_event(const std::string& session, const std::string& method,
                          const Json& params) {
  if (method == "Inspector.targetCrashed") {
    // Chromium would hold each later command for a reload that never comes.
    crashed_.insert(session);
    end_session(session, page_crashed);
  } else if (const auto listener = listeners_.find(session); listener != listeners_.end()) {
    const Listener call = listener->second;  // it may end its own session
    call(method, params);
  }
}

}  // namespace framegate
