#pragma once

#include <string>
#include <vector>

#include "async/child.h"
#include "fence/fence.h"

namespace framegate {

// How one kind of fence starts its worker.
struct Launch {
  std::vector<std::string> argv;
  Environment env;
  std::string work;
  std::string chromium;
  std::string container;  // its name, where an engine runs it
};

// These lay out `scratch`, an empty folder, and start nothing that lasts.
Launch bare_launch(const FenceRequest& request, const fs::path& scratch);
Launch bubblewrap_launch(const FenceRequest& request, const fs::path& scratch);
Launch engine_launch(FenceKind engine, const FenceRequest& request, const fs::path& scratch);

// Why that kind cannot run here, and the fix. Empty where it can.
std::string bubblewrap_problem();
std::string engine_problem(FenceKind engine, const FenceSettings& settings);

// The kind that `request` comes to on this machine. Throws Broken, with the fix.
FenceKind choose_fence(const FenceRequest& request);

// The worker on this machine, or the command that stands in for it.
std::vector<std::string> worker_command(const FenceRequest& request);

}  // namespace framegate
