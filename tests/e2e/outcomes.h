#pragma once

#include "project.h"

namespace framegate::e2e {

// Whether a scenario ended as "pass", "regression" or "broken", with these parts in its message.
inline testing::AssertionResult ended(const Ran& ran, const std::string& scenario,
                                      const std::string& status,
                                      const std::vector<std::string>& parts = {}) {
  const Json& result = ran.scenario(scenario);
  const std::string message = result.value("message", "");
  bool right = result.at("status") == status;
  for (const std::string& part : parts) {
    right = right && message.find(part) != std::string::npos;
  }
  return testing::AssertionResult(right) << result.at("status") << ": " << message;
}

inline Project project_of(const std::string& suite) {
  return Project({std::pair<const std::string, std::string>("framegate.yaml", suite)});
}

}  // namespace framegate::e2e
