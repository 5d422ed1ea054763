#pragma once

#include <vector>

#include "fence/environment.h"
#include "fence/fence.h"

namespace framegate {

struct Mount {
  enum class Kind {
    read_only,
    writable,
    overlay,  // writable, with the writes kept in memory
    merged,   // read-only: the target as the host has it, plus the entries of the source
    memory,   // empty and writable
  };
  Kind kind = Kind::read_only;
  fs::path source;
  fs::path target;
};

// The files that a container sees, whichever program makes it.
class View {
 public:
  // Stand-ins and copies are made in `scratch`.
  explicit View(fs::path scratch);

  // A later mount replaces an earlier one of the same target.
  void add(Mount mount);

  // Read-only, at its own path.
  void show(const fs::path& path);
  bool shows(const fs::path& path) const;

  // Cover what is shown, with other text or with nothing. What was shown inside a hidden folder
  // for its own sake stays.
  void replace(const fs::path& file, std::string_view text);
  void hide(const fs::path& path);

  // A new path in scratch.
  fs::path spare_path();

  // The mounts that are needed, parents before what is mounted inside them.
  std::vector<Mount> finish();

 private:
  const Mount* mount_over(const fs::path& path) const;

  fs::path scratch_;
  int spares_ = 0;
  std::map<fs::path, Mount> mounts_;
};

// For a network of its own. `localhost` is IPv4 alone, since that is where `url` leads.
std::string hosts_file();

// Adds what every container has: the checkouts and the suite's mounts, its own places and its user.
// Comes last, since it also hides the host's sockets in all that is shown. Returns the places
// inside. Without `overlays`, `writable` folders are copied.
Places furnish(View& view, const FenceRequest& request, const Places& on_host, int user, int group,
               bool overlays);

}  // namespace framegate
