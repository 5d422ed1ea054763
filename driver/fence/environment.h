#pragma once

#include "async/child.h"
#include "plan/plan.h"

namespace framegate {

// Where a worker finds what is made for it. In a container these are the same on every run, since
// an app may show them.
struct Places {
  fs::path work = "/run/work";
  fs::path home = "/run/home";
  fs::path fonts = "/run/fonts.conf";
  fs::path temporary = "/tmp";
};

inline constexpr const char* fence_user = "framegate";
inline constexpr const char* fence_host = "framegate";

// Makes those places in `scratch`, and returns their paths on the host.
Places make_places(const fs::path& scratch);

// The pinned variables, and then those that the suite passes or sets.
Environment fence_environment(const FenceSettings& settings, const Places& places,
                              Environment inherited);

}  // namespace framegate
