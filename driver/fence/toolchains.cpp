#include "fence/toolchains.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "fence/paths.h"

namespace framegate {
namespace {

// What an installation, or a version manager, keeps beside its folder of programs.
constexpr std::array installation_parts = {
    "bin",      "lib",      "lib64",   "libexec",    "share",      "include", "pkg",   "conf",
    "release",  "versions", "version", "pyvenv.cfg", "conda-meta", "plugins", "shims", "ssl",
    "installs", "Cellar",   "opt",     "pyenv.d",    "rbenv.d",    "nodenv.d"};

// Programs in the first folder look for the second through $HOME.
constexpr std::array<std::pair<const char*, const char*>, 11> found_through_home = {{
    {".cargo/bin", ".rustup"},
    {".local/bin", ".local/lib"},
    {".volta/bin", ".volta"},
    {".asdf/shims", ".asdf"},
    {".asdf/shims", ".tool-versions"},
    {".local/share/mise/shims", ".local/share/mise"},
    {".local/share/mise/shims", ".config/mise/config.toml"},
    {".pyenv/bin", ".pyenv/version"},
    {".pyenv/bin", ".pyenv/versions"},
    {".rbenv/bin", ".rbenv/version"},
    {".rbenv/bin", ".rbenv/versions"},
}};

constexpr std::array version_variables = {"PYENV_VERSION", "RBENV_VERSION", "NODENV_VERSION",
                                          "RUSTUP_TOOLCHAIN"};
constexpr std::array folder_variables = {"JAVA_HOME",   "GOROOT",       "RUSTUP_HOME", "VOLTA_HOME",
                                         "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT",  "RBENV_ROOT",
                                         "DOTNET_ROOT", "ASDF_DATA_DIR"};

bool is_system(const fs::path& path) {
  return std::ranges::any_of(system_folders(),
                             [&](const fs::path& folder) { return is_within(path, folder); });
}

class Search {
 public:
  void add(const fs::path& path) {
    if (!is_system(path) && is_there(path) && !is_private(real_path(path))) {
      paths_.insert(path);
    }
  }

  // Follows links one at a time, since each must be there inside.
  void add_program(fs::path program) {
    constexpr int most_links = 16;
    std::error_code failure;
    for (int link = 0; link < most_links && !failure; ++link) {
      add_installation(program.parent_path());
      if (!paths_.contains(program.parent_path())) {
        add(program);
      }
      program = (real_path(program.parent_path()) / fs::read_symlink(program, failure))
                    .lexically_normal();
    }
  }

  void add_path_folder(const fs::path& folder) {
    add_installation(folder);
    // A distribution's own links stay within its folders, and there are thousands.
    if (!is_system(folder) || is_within(folder, "/usr/local")) {
      for (const fs::directory_entry& entry : entries_of(folder)) {
        if (std::error_code ignored; entry.is_symlink(ignored) && !entry.is_directory(ignored)) {
          add_program(entry.path());
        }
      }
    }
  }

  const std::set<fs::path>& paths() const { return paths_; }

 private:
  void add_installation(const fs::path& folder) {
    if (is_system(folder) || !seen_.insert(folder).second || !is_folder(folder)) {
      return;
    }
    add(folder);
    const fs::path real = real_path(folder);
    add(real);
    for (fs::path above = real; above.has_relative_path(); above = above.parent_path()) {
      if (above.filename() == "node_modules") {
        add(above);
      }
    }
    const fs::path prefix = real.parent_path();
    // ~/.local/share holds keyrings and histories.
    if (is_private(prefix) || prefix == home_folder() / ".local" ||
        (real.filename() != "bin" && real.filename() != "shims" && real.filename() != "libexec")) {
      return;
    }
    for (const char* part : installation_parts) {
      add(prefix / part);
      add(folder.parent_path() / part);
    }
    // A virtual environment's interpreter is a link to another installation.
    if (is_there(prefix / "pyvenv.cfg")) {
      add_program(real / "python");
    }
  }

  std::set<fs::path> seen_;
  std::set<fs::path> paths_;
};

}  // namespace

const std::vector<fs::path>& system_folders() {
  static const std::vector<fs::path> folders = {
      "/usr", "/bin", "/sbin", "/lib",       "/lib32",     "/lib64",
      "/etc", "/opt", "/sys",  "/nix/store", "/gnu/store", "/var/cache/fontconfig"};
  return folders;
}

Toolchains find_toolchains() {
  Environment outside = current_environment();
  outside.emplace("PATH", "/usr/local/bin:/usr/bin:/bin");
  Toolchains toolchains{.variables = {{"PATH", outside["PATH"]}}};
  Search search;
  for (const std::string& folder : split(outside["PATH"], ':')) {
    if (folder.starts_with('/')) {
      search.add_path_folder((fs::path(folder) / "").lexically_normal().parent_path());
    }
  }
  const fs::path home = home_folder();
  for (const auto& [programs_folder, needed] : found_through_home) {
    if (search.paths().contains(home / programs_folder) && is_there(home / needed)) {
      search.add(home / needed);
      toolchains.in_home.insert(needed);
    }
  }
  for (const char* name : version_variables) {
    toolchains.variables.insert(outside.extract(name));
  }
  for (const char* name : folder_variables) {
    if (outside.contains(name) && outside[name].starts_with('/')) {
      search.add(real_path(outside[name]));
      toolchains.variables.insert(outside.extract(name));
    }
  }
  toolchains.paths = search.paths();
  return toolchains;
}

void link_into_home(const Toolchains& toolchains, const fs::path& home) {
  for (const fs::path& path : toolchains.in_home) {
    fs::create_directories((home / path).parent_path());
    fs::create_symlink(home_folder() / path, home / path);
  }
}

}  // namespace framegate
