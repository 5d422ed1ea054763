#include "core/session.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <ctime>

#include "core/error.h"

namespace switchyard {
namespace {

constexpr std::array<std::string_view, 4> state_names{"running", "stopped", "failed", "lost"};

State parse_state(const std::string& name) {
  const auto* found = std::ranges::find(state_names, name);
  if (found == state_names.end()) {
    throw Error(Fault::invalid, "unknown session state " + name);
  }
  return static_cast<State>(found - state_names.begin());
}

}  // namespace

std::string_view state_name(State state) {
  return state_names.at(static_cast<size_t>(state));
}

std::string timestamp(std::chrono::system_clock::time_point time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm utc{};
  gmtime_r(&seconds, &utc);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &utc)};
}

void to_json(Json& json, const Session& session) {
  json["id"] = session.id;
  json["name"] = session.name;
  json["project"] = session.project;
  json["branch"] = session.branch;
  json["state"] = state_name(session.state);
  json["created_at"] = session.created_at;
  json["updated_at"] = session.updated_at;
  json["tabs_opened"] = session.tabs_opened;
  Json& tabs = json["tabs"] = Json::array();
  for (const Tab& tab : session.tabs) {
    Json& entry = tabs.emplace_back();
    entry["id"] = tab.id;
    entry["name"] = tab.name;
    entry["program"] = tab.program;
  }
}

void from_json(const Json& json, Session& session) {
  json.at("id").get_to(session.id);
  json.at("name").get_to(session.name);
  json.at("project").get_to(session.project);
  json.at("branch").get_to(session.branch);
  session.state = parse_state(json.at("state"));
  json.at("created_at").get_to(session.created_at);
  json.at("updated_at").get_to(session.updated_at);
  json.at("tabs_opened").get_to(session.tabs_opened);
  session.tabs.clear();
  for (const Json& tab : json.at("tabs")) {
    session.tabs.push_back({tab.at("id"), tab.at("name"), tab.at("program")});
  }
}

std::string serialise(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace switchyard
