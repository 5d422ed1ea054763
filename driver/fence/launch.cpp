#include "fence/launch.h"

#include <pwd.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "fence/chromium.h"
#include "fence/environment.h"
#include "fence/toolchains.h"

namespace framegate {
namespace {

// Why `kind` cannot serve `request`. Empty if it can.
std::string problem_with(FenceKind kind, const FenceRequest& request) {
  if (kind == FenceKind::docker || kind == FenceKind::podman) {
    return engine_problem(kind, request.settings);
  }
  if (request.needs_chromium && !find_chromium(request.chromium)) {
    return no_chromium;
  }
  return kind == FenceKind::bubblewrap ? bubblewrap_problem() : "";
}

}  // namespace

FenceKind choose_fence(const FenceRequest& request) {
  if (request.kind != FenceKind::automatic) {
    if (const std::string problem = problem_with(request.kind, request); !problem.empty()) {
      throw Broken("{}", problem);
    }
    return request.kind;
  }
  const std::string& image = request.settings.image;
  std::string problems;
  for (const FenceKind kind : {FenceKind::bubblewrap, FenceKind::docker, FenceKind::podman}) {
    if (kind == FenceKind::bubblewrap && !image.empty()) {
      continue;
    }
    const std::string problem = problem_with(kind, request);
    if (problem.empty()) {
      return kind;
    }
    problems += "\n" + indent("- " + problem);
  }
  throw Broken(
      "{}. Put one of these right:{}\nIn a job that already runs in a container, pass --fence none",
      image.empty() ? "no fence can run here" : "the suite's image needs Docker or Podman",
      problems);
}

std::vector<std::string> worker_command(const FenceRequest& request) {
  return request.command.empty()
             ? std::vector<std::string>{program_folder() / "framegate-driver", "worker"}
             : request.command;
}

Launch bare_launch(const FenceRequest& request, const fs::path& scratch) {
  const Places places = make_places(scratch);
  const Toolchains toolchains = find_toolchains();
  link_into_home(toolchains, places.home);
  Environment env = fence_environment(request.settings, places, toolchains.variables);
  if (const passwd* user = ::getpwuid(::getuid()); user != nullptr && env["USER"] == fence_user) {
    env["USER"] = env["LOGNAME"] = user->pw_name;
  }
  return {.argv = worker_command(request),
          .env = env,
          .work = places.work,
          .chromium = find_chromium(request.chromium).value_or("")};
}

}  // namespace framegate
