#pragma once

#include <nlohmann/json_fwd.hpp>

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace switchyard {

using Json = nlohmann::json;

/// Only a running session has processes. A lost one was running when its tmux server went away.
enum class State { running, stopped, failed, lost };

struct Tab {
  std::string id;
  std::string name;
  std::string program;
};

struct Session {
  std::string id;
  std::string name;
  std::string project;
  std::string branch;
  State state = State::stopped;
  std::string created_at;
  std::string updated_at;
  std::vector<Tab> tabs;
  int tabs_opened = 0;
};

/// Every session has this tab, so a link needs only the session's id.
inline constexpr const char* first_tab = "t1";

std::string_view state_name(State state);

/// RFC 3339, in UTC.
std::string timestamp(std::chrono::system_clock::time_point time);

void to_json(Json& json, const Session& session);
void from_json(const Json& json, Session& session);

/// Compact JSON. Bytes that are not UTF-8 become U+FFFD.
std::string serialise(const Json& json);

}  // namespace switchyard
