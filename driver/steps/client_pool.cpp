#include "steps/client_pool.h"

#include <algorithm>

#include "base/text.h"

namespace framegate {
namespace {

// Of each client. Older messages are dropped; milestones hear them all the same.
constexpr size_t most_kept = 10'000;
constexpr size_t most_kept_bytes = size_t{1} << 20U;
constexpr size_t least_kept = 16;

}  // namespace

SocketClient::SocketClient(std::string name, std::unique_ptr<WebSocket> socket,
                           const Listeners<Heard>& listeners)
    : name_(std::move(name)), socket_(std::move(socket)), listeners_(listeners) {}

void SocketClient::listen() {
  try {
    while (true) {
      auto [text, time] = socket_->receive();
      kept_bytes_ += text.size();
      kept_.push_back({++received_, {.seen_by = name_, .text = std::move(text), .time = time}});
      listeners_.tell(kept_.back().message);
      changed_.notify();
      while (kept_.size() > most_kept ||
             (kept_bytes_ > most_kept_bytes && kept_.size() > least_kept)) {
        drop(0);
        ++overflowed_;
      }
    }
  } catch (const Error& cause) {
    ended_ = trim(cause.what());
    listeners_.tell({.seen_by = name_, .moment = "lost", .time = Clock::now()});
  }
  changed_.notify();
}

void SocketClient::drop(size_t index) {
  kept_bytes_ -= kept_[index].message.text.size();
  kept_.erase(kept_.begin() + static_cast<ptrdiff_t>(index));
}

void SocketClient::forget_messages() {
  kept_.clear();
  kept_bytes_ = 0;
}

Instant SocketClient::send(std::string_view text, bool binary, Deadline deadline) {
  if (ended_) {
    throw Broken("client '{}' has lost its connection: {}", name_, *ended_);
  }
  return socket_->send(text, binary, deadline);
}

std::optional<Heard> SocketClient::take(const std::function<bool(const Heard&)>& wanted,
                                        Deadline deadline) {
  std::optional<Heard> taken;
  uint64_t seen = 0;
  const auto search = [&] {
    const auto unseen = std::ranges::upper_bound(kept_, seen, {}, &Kept::number);
    const auto found = std::ranges::find_if(unseen, kept_.end(), wanted, &Kept::message);
    seen = received_;
    if (!taken && found != kept_.end()) {
      taken = found->message;
      drop(found - kept_.begin());
    }
    return taken || ended_;
  };
  changed_.wait_until(search, deadline);
  return taken;
}

std::string SocketClient::describe_messages() const {
  constexpr size_t shown = 5;
  std::string text = kept_.empty() ? "no message" : fmt::format("{} other messages", kept_.size());
  if (overflowed_ > 0) {
    text += fmt::format(", after {} that were too many to keep", overflowed_);
  }
  if (ended_) {
    text += ", and then " + *ended_;
  }
  for (size_t at = kept_.size() - std::min(shown, kept_.size()); at < kept_.size(); ++at) {
    text += "\n  | " + shorten(kept_[at].message.text);
  }
  return text;
}

std::string ClientPool::name_in(const StepCall& call) {
  const Json* given = call.scope.find(own_client);
  return call.args.value("client", given != nullptr ? plain_text(*given) : "main");
}

Field ClientPool::name_field() {
  return {"client", shape::text(), "A name. Each has its own cookies, connections and WebSocket"};
}

void ClientPool::connect(const std::string& name, const std::string& url, Headers headers,
                         Deadline deadline) {
  if (sockets_.contains(name) && !sockets_.at(name)->ended()) {
    throw Broken("client '{}' is connected already. Give this one another `client` name", name);
  }
  if (const std::string cookies = http_.contains(name) ? http(name).cookies_for(url) : "";
      !cookies.empty()) {
    headers.emplace("cookie", cookies);
  }
  auto socket = std::make_unique<WebSocket>(url, headers, deadline);
  sockets_[name] = std::make_shared<SocketClient>(name, std::move(socket), listeners_);
}

ClientPool::Sockets ClientPool::find(const std::string& glob) const {
  if (sockets_.contains(glob)) {
    return {sockets_.at(glob)};
  }
  Sockets found;
  for (const auto& [name, socket] : sockets_) {
    if (glob_matches(glob, name)) {
      found.push_back(socket);
    }
  }
  return found;
}

ClientPool::Sockets ClientPool::require(const std::string& glob) const {
  Sockets found = find(glob);
  if (found.empty()) {
    std::vector<std::string> names;
    names.reserve(sockets_.size());
    for (const auto& [name, socket] : sockets_) {
      names.push_back(name);
    }
    throw Broken("no client '{}' is connected.{}", glob, suggestion(glob, names));
  }
  return found;
}

}  // namespace framegate
