#include "fence/writable.h"

#include <algorithm>
#include <set>

#include "async/output.h"
#include "base/error.h"
#include "fence/paths.h"

namespace framegate {
namespace {

// An overlay refuses to rename a folder that came from below, which Vite does to its cache. A copy
// has no such quirk, so it is used where it is quick.
bool is_quick_to_copy(const fs::path& path) {
  constexpr std::uintmax_t cost_of_a_file = 64U << 10U;
  constexpr std::uintmax_t most = 64U << 20U;
  std::uintmax_t cost = 0;
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(path, failure);
       !failure && entry != end(entry) && cost <= most; entry.increment(failure)) {
    std::error_code no_size;
    const std::uintmax_t size = entry->file_size(no_size);
    cost += cost_of_a_file + (no_size ? 0 : size);
  }
  return cost <= most;
}

// With its times, since build tools compare them.
fs::path copy_of(const fs::path& path, View& view) {
  fs::path copy = view.spare_path();
  const Finished done = run_command(
      {.argv = {"cp", "-RP", "--preserve=mode,timestamps", "--reflink=auto", "--", path, copy}},
      Deadline::never());
  if (!done.exit.ok()) {
    throw Broken("fence.writable: cannot copy {}{}", path.string(), excerpt(done.err));
  }
  return copy;
}

// A mount needs its place to exist, and `folder` is read-only. So `stubs`, which has the missing
// places, is shown in its stead, with each of its real entries mounted in.
void rebuild_around(View& view, const fs::path& folder, const fs::path& stubs) {
  std::vector<fs::path> shown;
  for (const fs::directory_entry& entry : entries_of(folder)) {
    if (entry.is_symlink()) {
      fs::copy_symlink(entry.path(), stubs / entry.path().filename());
    } else if (view.shows(entry.path())) {
      shown.push_back(entry.path());
    }
  }
  view.add({.source = stubs, .target = folder});
  for (const fs::path& path : shown) {
    if (fs::is_directory(path) || fs::is_regular_file(path)) {
      view.show(path);
    }
  }
}

// Outermost only: one inside another is writable already.
std::vector<fs::path> writable_paths(const View& view, const FenceRequest& request) {
  std::set<fs::path> all;
  for (const std::string& written : request.settings.writable) {
    const fs::path path = real_path(request.root / written);
    if (!view.shows(path)) {
      throw BadInput(
          "fence.writable: {} is outside the checkout. Write under ${{{{ work }}}}, or also list "
          "it in fence.mounts",
          path.string());
    }
    all.insert(path);
  }
  std::vector<fs::path> outermost;
  for (const fs::path& path : all) {
    if (outermost.empty() || !is_within(path, outermost.back())) {
      outermost.push_back(path);
    }
  }
  return outermost;
}

}  // namespace

void make_writable(View& view, const FenceRequest& request, bool overlays) {
  std::map<fs::path, fs::path> stubs;  // by the folder that lacks them
  std::vector<Mount> mounts;
  for (const fs::path& path : writable_paths(view, request)) {
    if (!is_there(path)) {
      fs::path existing = path;
      while (!is_there(existing)) {
        existing = existing.parent_path();
      }
      const fs::path& folder = stubs.emplace(existing, view.spare_path()).first->second;
      const fs::path stub = folder / path.lexically_relative(existing);
      fs::create_directories(stub);
      const fs::path empty = view.spare_path();
      fs::create_directory(empty);
      mounts.push_back({Mount::Kind::writable, empty, path});
    } else if (overlays && !is_quick_to_copy(path)) {
      mounts.push_back({Mount::Kind::overlay, path, path});
    } else {
      mounts.push_back({Mount::Kind::writable, copy_of(path, view), path});
    }
  }
  for (const auto& [folder, its_stubs] : stubs) {
    if (overlays) {
      view.add({Mount::Kind::merged, its_stubs, folder});
    } else {
      rebuild_around(view, folder, its_stubs);
    }
  }
  for (Mount& mount : mounts) {
    view.add(std::move(mount));
  }
}

}  // namespace framegate
