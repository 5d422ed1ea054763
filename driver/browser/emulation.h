#pragma once

#include "browser/tab.h"

// Turns a scenario's `browser` settings into commands for a tab.

namespace framegate {

// In CSS pixels.
struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};
FRAMEGATE_JSON(Box, x, y, width, height)

// All of them, for a tab that has yet to load a page.
std::vector<ReplyPtr> emulate_all(Tab& tab, const Json& settings, const std::string& user_agent);

// Those that can change later, where `changed` has their keys.
std::vector<ReplyPtr> emulate_changes(Tab& tab, const Json& settings, const Json& changed);

// The parameters of Emulation.setDeviceMetricsOverride.
Json screen_of(const Json& settings);

}  // namespace framegate
