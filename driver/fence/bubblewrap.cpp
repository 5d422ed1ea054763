#include <sys/stat.h>
#include <unistd.h>

#include "async/output.h"
#include "base/error.h"
#include "fence/chromium.h"
#include "fence/launch.h"
#include "fence/paths.h"
#include "fence/toolchains.h"
#include "fence/view.h"

namespace framegate {
namespace {

using Words = std::vector<std::string>;

// The same for whoever starts the run, since an app may show it.
constexpr int user_id = 1000;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Words isolation() {
  const std::string id = std::to_string(user_id);
  return {find_program("bwrap").value_or("bwrap"),
          "--unshare-all",
          "--unshare-user",
          "--uid",
          id,
          "--gid",
          id,
          "--cap-drop",
          "ALL",
          "--new-session",
          "--die-with-parent"};
}

Finished try_bubblewrap(const Words& options) {
  Words argv = isolation();
  append(argv, {"--ro-bind", "/", "/"});
  append(argv, options);
  append(argv, {"/bin/sh", "-c", ":"});
  return run_command({.argv = argv}, Deadline::after(60s));
}

// They need bubblewrap 0.11, Linux 5.11, and a checkout with no mount inside it.
bool can_overlay(const fs::path& folder) {
  return try_bubblewrap({"--overlay-src", folder, "--tmp-overlay", folder}).exit.ok();
}

// The user inside owns what the caller owns, and root owns the system's secrets.
void hide_unshared(View& view, const fs::path& folder, int depth) {
  for (const fs::directory_entry& entry : entries_of(folder)) {
    struct stat status{};
    if (std::error_code ignored;
        entry.is_symlink(ignored) || ::lstat(entry.path().c_str(), &status) != 0) {
      continue;
    }
    if ((status.st_mode & S_IROTH) == 0) {
      if (status.st_size > 0 && ::access(entry.path().c_str(), R_OK) == 0) {
        view.hide(entry.path());
      }
    } else if (S_ISDIR(status.st_mode) && depth > 1) {
      hide_unshared(view, entry.path(), depth - 1);
    }
  }
}

void show_system(View& view, bool host_network) {
  for (const fs::path& folder : system_folders()) {
    if (is_there(folder) && !fs::is_symlink(folder)) {
      view.show(folder);
    }
  }
  hide_unshared(view, "/etc", 4);
  // Settings that hold tokens or change how Chromium behaves, and a home under a system folder.
  for (const fs::path& path :
       std::vector<fs::path>{"/etc/gitconfig", "/etc/environment", "/etc/npmrc", "/etc/pip.conf",
                             "/etc/chromium", "/etc/opt/chrome", home_folder()}) {
    if (is_there(path) && !fs::is_symlink(path) && view.shows(path)) {
      view.hide(path);
    }
  }
  if (host_network) {
    if (const fs::path resolver = real_path("/etc/resolv.conf"); is_there(resolver)) {
      view.show(resolver);
    }
  } else if (is_there("/etc/hosts")) {
    view.replace(real_path("/etc/hosts"), hosts_file());
  }
}

Words options_for(const Mount& mount) {
  switch (mount.kind) {
    case Mount::Kind::read_only:
      return {"--ro-bind", mount.source, mount.target};
    case Mount::Kind::writable:
      return {"--bind", mount.source, mount.target};
    case Mount::Kind::overlay:
      return {"--overlay-src", mount.source, "--tmp-overlay", mount.target};
    case Mount::Kind::merged:
      return {"--overlay-src", mount.source,   "--overlay-src",
              mount.target,    "--ro-overlay", mount.target};
    case Mount::Kind::memory:
      return {"--tmpfs", mount.target};
  }
  return {};
}

}  // namespace

std::string bubblewrap_problem() {
  if (!find_program("bwrap")) {
    return "bubblewrap is not installed. Install it, on Debian with `apt-get install bubblewrap`";
  }
  const Finished trial = try_bubblewrap({"--proc", "/proc", "--dev", "/dev"});
  if (trial.exit.ok()) {
    return "";
  }
  return fmt::format(
      "bubblewrap cannot make a container here. It needs user namespaces, which Docker blocks by "
      "default, and Ubuntu too until `sysctl kernel.apparmor_restrict_unprivileged_userns=0`{}",
      excerpt(trial.err));
}

Launch bubblewrap_launch(const FenceRequest& request, const fs::path& scratch) {
  const FenceSettings& settings = request.settings;
  const Words worker = worker_command(request);
  const std::optional<fs::path> chromium = find_chromium(request.chromium);
  const Toolchains toolchains = find_toolchains();
  const Places on_host = make_places(scratch);
  link_into_home(toolchains, on_host.home);

  View view(scratch / "view");
  show_system(view, settings.host_network);
  for (const fs::path& path : toolchains.paths) {
    view.show(path);
  }
  if (chromium) {
    view.show(is_private(chromium->parent_path()) ? *chromium : chromium->parent_path());
  }
  if (worker.front().starts_with('/')) {
    view.show(real_path(worker.front()));
  }
  const bool overlays = !settings.writable.empty() && can_overlay(real_path(request.root));
  const Places inside = furnish(view, request, on_host, user_id, user_id, overlays);

  Words argv = isolation();
  append(argv, {"--hostname", fence_host, "--proc", "/proc", "--dev", "/dev"});
  if (::getuid() == 0) {
    // The kernel lets root's id change its settings without any capability.
    for (const char* path : {"/proc/sys", "/proc/sysrq-trigger", "/proc/irq", "/proc/bus",
                             "/proc/fs", "/proc/acpi", "/proc/scsi"}) {
      append(argv, {"--ro-bind-try", path, path});
    }
  }
  if (settings.host_network) {
    argv.emplace_back("--share-net");
  }
  for (const fs::path& folder : system_folders()) {
    if (fs::is_symlink(folder)) {
      append(argv, {"--symlink", fs::read_symlink(folder), folder});
    }
  }
  bool has_var_tmp = view.shows("/var/tmp");
  for (const Mount& mount : view.finish()) {
    has_var_tmp = has_var_tmp || is_within(mount.target, "/var/tmp");
    append(argv, options_for(mount));
  }
  if (!has_var_tmp) {
    append(argv, {"--symlink", "/tmp", "/var/tmp"});
  }
  append(argv, {"--remount-ro", "/", "--chdir", request.root, "--"});
  append(argv, worker);
  return {.argv = argv,
          .env = fence_environment(settings, inside, toolchains.variables),
          .work = inside.work,
          .chromium = chromium.value_or("")};
}

}  // namespace framegate
