#include "steps/sightings.h"

#include <algorithm>

#include "base/text.h"
#include "steps/checks.h"
#include "worker/services.h"

namespace framegate {
namespace {

bool comes_from(const Json& milestone, const Heard& message) {
  if (milestone.contains("mock")) {
    return milestone.at("mock") == message.seen_by &&
           milestone.value("at", "request") == message.moment;
  }
  return message.moment.empty() && glob_matches(milestone.value("client", "*"), message.seen_by);
}

}  // namespace

Shape milestone_shape() {
  using namespace shape;
  return text_checks()
      .with({
          {"client", text(), "Seen by this WebSocket client, or one of this glob; any, if unsaid"},
          {"all", boolean(), "Seen by the last of those clients, and not the first"},
          {"mock", text(), "Seen by this mock service, in the body of a request"},
          {"at", choice({"request", "first_chunk", "end"}),
           "When the request came, which is the default, or when its answer began or ended"},
      })
      .checked([](const Json& milestone) {
        if (milestone.contains("mock") ? milestone.contains("client") || milestone.contains("all")
                                       : milestone.contains("at")) {
          throw BadInput("a milestone has `client` and `all`, or else `mock` and `at`");
        }
      });
}

Sightings::Sightings(Session& session, Json milestones)
    : pool_(ClientPool::of(session)), milestones_(std::move(milestones)) {
  Services& services = session.workplace().services;
  for (const Json& milestone : milestones_) {
    if (milestone.contains("mock") && !services.is_mock(milestone.at("mock"))) {
      throw Broken("service {} has no `mock`", to_text(milestone.at("mock")));
    }
  }
  const auto hear = [this](const Heard& message) {
    if (std::ranges::any_of(milestones_,
                            [&](const Json& one) { return comes_from(one, message); })) {
      arrivals_.push_back(message);
    }
    arrived_.notify();
  };
  listening_ = {pool_.listeners().add(hear), services.mock_listeners().add(hear)};
}

void Sightings::sort_arrivals() {
  for (const Heard& message : std::exchange(arrivals_, {})) {
    const Content content(message.text);
    for (const auto& [name, milestone] : milestones_.items()) {
      if (!comes_from(milestone, message)) {
        continue;
      }
      std::optional<Json> id = "";
      if (failed_check(milestone, content)) {
        id.reset();
      } else if (milestone.contains("join")) {
        id = pick_value(milestone.at("join"), content, message.headers);
      }
      if (id) {
        seen_[name].emplace(plain_text(*id), message);
      } else {
        last_miss_[name] = shorten(message.text);
      }
    }
  }
}

std::optional<Heard> Sightings::find(const std::string& milestone, const std::string& id,
                                     Instant earliest) {
  sort_arrivals();
  std::map<std::string, const Heard*> firsts;  // of each who saw one
  const auto [begin, end] = seen_[milestone].equal_range(id);
  for (auto entry = begin; entry != end; ++entry) {
    if (entry->second.time >= earliest) {
      firsts.emplace(entry->second.seen_by, &entry->second);
    }
  }
  const Json& wanted = milestones_.at(milestone);
  const bool all = wanted.value("all", false);
  if (firsts.empty() || (all && firsts.size() < pool_.find(wanted.value("client", "*")).size())) {
    return std::nullopt;
  }
  const auto [soonest, latest] =
      std::ranges::minmax_element(firsts, {}, [](const auto& first) { return first.second->time; });
  return *(all ? latest : soonest)->second;
}

Heard Sightings::await(const std::string& milestone, const std::string& id, Instant earliest,
                       Deadline deadline) {
  const Json& wanted = milestones_.at(milestone);
  if (!wanted.contains("mock")) {
    pool_.require(wanted.value("client", "*"));
  }
  std::optional<Heard> found;
  const auto settled = [&] {
    found = find(milestone, id, earliest);
    refuse_failure();
    return found || lost_client(milestone);
  };
  arrived_.wait_until(settled, deadline);
  if (!found) {
    throw Broken("the milestone '{}' never came{}\n  wanted: {}\n  saw: {}", milestone,
                 id.empty() ? "" : " for the id " + id, to_text(wanted), describe(milestone));
  }
  return *found;
}

void Sightings::refuse_failure() {
  if (const auto failure = failure_.empty() ? std::nullopt : find(failure_, "", Instant())) {
    throw Broken("a turn failed: {}", shorten(failure->text, 400));
  }
}

const SocketClient* Sightings::lost_client(const std::string& milestone) const {
  const Json& wanted = milestones_.at(milestone);
  if (wanted.contains("mock")) {
    return nullptr;
  }
  const ClientPool::Sockets clients = pool_.find(wanted.value("client", "*"));
  const auto ended = [](const auto& client) { return client->ended().has_value(); };
  const auto lost = std::ranges::find_if(clients, ended);
  const bool hopeless = wanted.value("all", false) || std::ranges::all_of(clients, ended);
  return hopeless && lost != clients.end() ? lost->get() : nullptr;
}

std::string Sightings::describe(const std::string& milestone) const {
  if (const SocketClient* client = lost_client(milestone)) {
    return fmt::format("that client '{}' lost its connection: {}", client->name(),
                       *client->ended());
  }
  if (seen_.contains(milestone) && !seen_.at(milestone).empty()) {
    const auto& [id, message] = *seen_.at(milestone).rbegin();
    return fmt::format("{} such messages, such as one for the id {} at '{}'",
                       seen_.at(milestone).size(), id, message.seen_by);
  }
  return last_miss_.contains(milestone)
             ? "other messages, the last of them " + last_miss_.at(milestone)
             : "no message";
}

}  // namespace framegate
