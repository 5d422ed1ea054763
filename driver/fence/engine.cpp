#include <unistd.h>

#include <algorithm>

#include "async/output.h"
#include "base/error.h"
#include "base/text.h"
#include "fence/keeper.h"
#include "fence/launch.h"
#include "fence/view.h"

// Docker and Podman. The image holds the system, Chromium, tmux and the worker.

namespace framegate {
namespace {

constexpr const char* image_programs = "/usr/lib/framegate";
constexpr const char* image_chromium = "/usr/lib/chromium/chromium-headless-shell";

std::string image_of(const FenceSettings& settings) {
  return settings.image.empty() ? fmt::format("framegate:{}", tool_version()) : settings.image;
}

Finished info_of(FenceKind engine) {
  return run_command({.argv = {name_of(engine), "info"}}, Deadline::after(60s));
}

// `--mount` takes one line of CSV.
std::string mount_field(std::string_view name, const fs::path& path) {
  const std::string field = fmt::format("{}={}", name, path.string());
  return field.find_first_of(",\"\n") == std::string::npos
             ? field
             : '"' + replace_all(field, "\"", "\"\"") + '"';
}

std::string option_for(const Mount& mount) {
  if (mount.kind == Mount::Kind::memory) {
    return fmt::format("--tmpfs={}:rw,exec,nosuid,nodev,mode=1777", mount.target.string());
  }
  return fmt::format("--mount=type=bind,{},{}{}", mount_field("source", mount.source),
                     mount_field("target", mount.target),
                     mount.kind == Mount::Kind::read_only ? ",readonly" : "");
}

// A file, since values on a command line show in `ps`, and in the client's own environment they
// would steer the client.
fs::path write_variables(const Environment& variables, const fs::path& file, Environment& client,
                         std::vector<std::string>& argv) {
  std::string lines;
  for (const auto& [name, value] : variables) {
    if (value.find_first_of("\r\n") == std::string::npos) {
      lines += fmt::format("{}={}\n", name, value);
    } else {
      client[name] = value;  // the file has no way to quote a line break
      argv.push_back("--env=" + name);
    }
  }
  write_file(file, lines);
  return file;
}

// Docker fills in those that are unset from its client's settings, passwords included.
Environment no_proxies() {
  Environment variables;
  for (const char* name : {"HTTP_PROXY", "HTTPS_PROXY", "FTP_PROXY", "ALL_PROXY", "NO_PROXY"}) {
    variables[name] = variables[lower_case(name)] = "";
  }
  return variables;
}

// Root's files cannot be handed to another user without changing the checkout, so the ordinary
// user that stands in for root reads only what everyone may.
void open_to_everyone(const fs::path& scratch) {
  const Finished done =
      run_command({.argv = {"chmod", "-R", "a+rwX", scratch / "work", scratch / "home",
                            scratch / "view", scratch / "fonts.conf"}},
                  Deadline::never());
  if (!done.exit.ok()) {
    throw Broken("cannot prepare {}{}", scratch.string(), excerpt(done.err));
  }
}

}  // namespace

std::string engine_problem(FenceKind engine, const FenceSettings& settings) {
  const std::string program = name_of(engine);
  if (!find_program(program)) {
    return program + " is not installed";
  }
  const Finished answer = info_of(engine);
  if (!answer.exit.ok()) {
    return fmt::format("{} does not answer. Start it, and check that you may use it{}", program,
                       excerpt(answer.err));
  }
  // An image that the suite names is pulled on first use. Ours never is: its name is not ours on
  // any registry.
  const std::string image = image_of(settings);
  if (settings.image.empty() &&
      !run_command({.argv = {program, "image", "inspect", image}}, Deadline::after(60s))
           .exit.ok()) {
    return fmt::format(
        "{} has no image {}. Build it with `make image ENGINE={}` in framegate's checkout, or "
        "name another as `fence.image`",
        program, image, program);
  }
  return "";
}

Launch engine_launch(FenceKind engine, const FenceRequest& request, const fs::path& scratch) {
  const FenceSettings& settings = request.settings;
  const bool is_root = ::getuid() == 0;
  const std::string info = info_of(engine).out;
  // Some systems install Podman under the name `docker`.
  const bool is_podman =
      engine == FenceKind::podman || info.find("buildahVersion") != std::string::npos;
  // Rootless Docker maps the caller to id 0, and every other id to a stranger.
  const bool caller_is_zero = !is_podman && info.find(" rootless\n") != std::string::npos;
  const auto inside_id = [&](unsigned own) {
    return caller_is_zero ? 0 : is_root ? 1000 : static_cast<int>(own);
  };
  const int user = inside_id(::getuid());
  const int group = inside_id(::getgid());
  View view(scratch / "view");
  if (!settings.host_network) {
    view.replace("/etc/hosts", hosts_file());
  }
  const Places inside = furnish(view, request, make_places(scratch), user, group, false);
  if (is_root) {
    open_to_everyone(scratch);
  }

  Launch launch{.env = current_environment(),
                .work = inside.work,
                .chromium = request.chromium.empty() ? image_chromium : request.chromium,
                .container = scratch.filename()};
  std::vector<std::string>& argv = launch.argv;
  argv = {name_of(engine),
          "run",
          "--rm",
          "--interactive",
          "--name=" + launch.container,
          "--log-driver=none",
          "--read-only",
          "--cap-drop=ALL",
          "--security-opt=no-new-privileges",
          "--security-opt=label=disable",
          fmt::format("--user={}:{}", user, group),
          fmt::format("--hostname={}", fence_host),
          settings.host_network ? "--network=host" : "--network=none",
          fmt::format("--add-host={}:127.0.0.1", fence_host),
          fmt::format("--memory={}", settings.memory),
          fmt::format("--memory-swap={}", settings.memory),
          fmt::format("--shm-size={}", settings.memory),
          fmt::format("--pids-limit={}", settings.processes),
          "--workdir=" + request.root.string(),
          fmt::format("--entrypoint={}/framegate-keeper", image_programs)};
  if (is_podman) {
    argv.emplace_back("--http-proxy=false");
    if (!is_root) {
      argv.emplace_back("--userns=keep-id");
    }
  }
  for (const Mount& mount : view.finish()) {
    argv.push_back(option_for(mount));
  }
  const fs::path variables =
      write_variables(fence_environment(settings, inside, is_podman ? Environment() : no_proxies()),
                      scratch / "variables", launch.env, argv);
  argv.push_back("--env-file=" + variables.string());
  argv.push_back(image_of(settings));
  const std::vector<std::string> worker = {fmt::format("{}/framegate-driver", image_programs),
                                           "worker"};
  std::ranges::copy(keeper_arguments({.command = request.command.empty() ? worker : request.command,
                                      .limits = {settings.memory, settings.processes, true}}),
                    std::back_inserter(argv));
  return launch;
}

}  // namespace framegate
