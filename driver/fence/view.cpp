#include "fence/view.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "base/error.h"
#include "fence/checkout.h"
#include "fence/paths.h"
#include "fence/writable.h"

namespace framegate {
namespace {

void make_empty(const fs::path& path, bool folder) {
  if (folder) {
    fs::create_directories(path);
  } else {
    write_file(path, "");
  }
}

// A read-only mount does not stop a connection to a socket in it.
void hide_sockets(View& view, const std::vector<fs::path>& allowed) {
  std::set<fs::path> sockets;
  std::ifstream table("/proc/net/unix");
  for (std::string line; std::getline(table, line);) {
    if (const size_t start = line.find(" /"); start != std::string::npos) {
      sockets.insert(line.substr(start + 1));
    }
  }
  for (const fs::path& bound : sockets) {
    const fs::path socket = real_path(bound);
    std::error_code ignored;
    if (view.shows(socket) && fs::is_socket(socket, ignored) &&
        std::ranges::none_of(allowed, [&](const auto& path) { return is_within(socket, path); })) {
      view.hide(socket);
    }
  }
}

// Some jobs keep their home folder in the checkout, and some people a suite in their home folder.
// There, the credentials are among the dotfiles.
void hide_home_within(View& view, const fs::path& tree, const FenceRequest& request) {
  const fs::path home = home_folder();
  if (home != tree) {
    if (is_within(home, tree) && is_there(home) && !is_within(real_path(request.root), home)) {
      view.hide(home);
    }
    return;
  }
  for (const fs::directory_entry& entry : entries_of(home)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') && name != ".git" && !entry.is_symlink() &&
        std::ranges::count(request.settings.writable, name) == 0) {
      view.hide(entry.path());
    }
  }
}

// Returns the git configs in it.
std::vector<fs::path> show_checkout(View& view, const fs::path& folder,
                                    const FenceRequest& request) {
  const Checkout checkout = find_checkout(folder);
  const fs::path& tree = checkout.folders.front();
  if (is_common(tree)) {
    throw BadInput(
        "the fence shows the app all of the suite's folder, and {} holds much else. Move the suite "
        "and its app into a folder of their own",
        tree.string());
  }
  for (const fs::path& path : checkout.folders) {
    view.show(path);
  }
  view.show(fs::absolute(folder).lexically_normal());  // it may be reached through a link
  hide_home_within(view, tree, request);
  return checkout.configs;
}

std::vector<fs::path> show_mounts(View& view, const FenceRequest& request) {
  std::vector<fs::path> shown;
  for (const std::string& written : request.settings.mounts) {
    fs::path path =
        written.starts_with("~/") ? home_folder() / written.substr(2) : request.root / written;
    if (!is_there(path)) {
      path = request.suite / written;  // a base tree has no untracked files, and no neighbours
    }
    if (!is_there(path)) {
      throw BadInput("fence.mounts: there is no {}. Make it, or take it off the list",
                     path.lexically_normal().string());
    }
    shown.push_back(real_path(path));
    view.show(shown.back());
    view.show(path.lexically_normal());
  }
  return shown;
}

}  // namespace

View::View(fs::path scratch) : scratch_(std::move(scratch)) {
  fs::create_directories(scratch_);
}

void View::add(Mount mount) {
  const fs::path target = mount.target;
  mounts_[target] = std::move(mount);
}

void View::show(const fs::path& path) {
  const fs::path target = path.has_filename() ? path : path.parent_path();
  if (!shows(target)) {
    add({.source = target, .target = target});
  }
}

const Mount* View::mount_over(const fs::path& path) const {
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (const auto mount = mounts_.find(above); mount != mounts_.end()) {
      return &mount->second;
    }
  }
  return nullptr;
}

bool View::shows(const fs::path& path) const {
  const Mount* mount = mount_over(path);
  return mount != nullptr && (mount->source == mount->target || mount->kind == Mount::Kind::merged);
}

void View::replace(const fs::path& file, std::string_view text) {
  const fs::path stand_in = spare_path();
  write_file(stand_in, text);
  add({.source = stand_in, .target = file});
}

void View::hide(const fs::path& path) {
  const fs::path nothing = spare_path();
  make_empty(nothing, is_folder(path));
  add({.source = nothing, .target = path});
}

fs::path View::spare_path() {
  return scratch_ / std::to_string(spares_++);
}

std::vector<Mount> View::finish() {
  std::vector<Mount> ordered;
  for (const auto& [target, mount] : mounts_) {
    const Mount* around = mount_over(target.parent_path());
    const bool is_plain = mount.kind == Mount::Kind::read_only && mount.source == target;
    const bool is_bare = around == nullptr || around->kind == Mount::Kind::memory;
    const bool in_stand_in =
        !is_bare && around->kind == Mount::Kind::read_only && around->source != around->target;
    if (in_stand_in) {
      // A stand-in is read-only by the time that something is mounted in it.
      make_empty(around->source / target.lexically_relative(around->target),
                 is_folder(mount.source));
    }
    if (is_bare || in_stand_in || !is_plain) {
      ordered.push_back(mount);
    }
  }
  return ordered;
}

std::string hosts_file() {
  return fmt::format("127.0.0.1 localhost {}\n::1 ip6-localhost\n", fence_host);
}

Places furnish(View& view, const FenceRequest& request, const Places& on_host, int user, int group,
               bool overlays) {
  Places inside;
  view.add({.kind = Mount::Kind::memory, .target = inside.temporary});
  view.add({.kind = Mount::Kind::writable, .source = on_host.work, .target = inside.work});
  view.add({.kind = Mount::Kind::writable, .source = on_host.home, .target = inside.home});
  view.add({.source = on_host.fonts, .target = inside.fonts});
  view.replace("/etc/passwd", fmt::format("root:x:0:0::/root:/bin/sh\n"
                                          "{}:x:{}:{}::{}:/bin/sh\n"
                                          "nobody:x:65534:65534::/nonexistent:/bin/false\n",
                                          fence_user, user, group, inside.home.string()));
  view.replace("/etc/group",
               fmt::format("root:x:0:\n{}:x:{}:\nnogroup:x:65534:\n", fence_user, group));

  std::vector<fs::path> configs = show_checkout(view, request.root, request);
  if (request.suite != request.root) {
    std::ranges::copy(show_checkout(view, request.suite, request), std::back_inserter(configs));
  }
  const std::vector<fs::path> mounts = show_mounts(view, request);
  std::erase_if(configs, [&](const fs::path& config) { return !view.shows(config); });
  make_writable(view, request, overlays);
  for (const fs::path& config : std::set(configs.begin(), configs.end())) {
    std::string text;
    std::getline(std::ifstream(config), text, '\0');
    view.replace(config, masked_git_config(text));
  }
  hide_sockets(view, mounts);
  return inside;
}

}  // namespace framegate
