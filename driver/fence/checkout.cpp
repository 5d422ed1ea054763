#include "fence/checkout.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "base/text.h"
#include "fence/paths.h"

namespace framegate {
namespace {

// The path that a one-line file of git's gives, after `label`.
fs::path pointed_to(const fs::path& file, std::string_view label) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line.starts_with(label) && line.size() > label.size()
             ? real_path(file.parent_path() / trim(line.substr(label.size())))
             : fs::path();
}

// The repository that all work trees share. Empty where `tree` is no work tree.
fs::path repository_of(const fs::path& tree) {
  const fs::path link = tree / ".git";
  const fs::path own = is_folder(link) ? real_path(link) : pointed_to(link, "gitdir:");
  if (own.empty() || !is_there(own / "HEAD")) {
    return is_folder(link) ? own : fs::path();
  }
  const fs::path common = pointed_to(own / "commondir", "");
  return !common.empty() && is_there(common / "HEAD") ? common : own;
}

// A submodule's name may have slashes, so `modules` has plain folders between its repositories.
void add_configs(const fs::path& folder, std::vector<fs::path>& configs) {
  const bool is_repository = is_there(folder / "HEAD");
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const std::string name = entry.path().filename();
    std::error_code ignored;
    if (!entry.is_directory(ignored)) {
      if (name.starts_with("config") || name.find("credentials") != std::string::npos) {
        configs.push_back(real_path(entry.path()));
      }
    } else if (!entry.is_symlink(ignored) &&
               (!is_repository || name == "modules" || name == "worktrees")) {
      add_configs(entry.path(), configs);
    }
  }
}

// Clones inside the tree keep their own config: a second checkout of a CI job, or a submodule that
// was cloned before it was added. Those that git does not list are looked for near the top.
void add_nested_configs(const fs::path& tree, std::vector<fs::path>& configs) {
  constexpr size_t most_folders = 1000;
  std::vector<fs::path> folders = {tree};
  std::ifstream submodules(tree / ".gitmodules");
  for (std::string line; std::getline(submodules, line);) {
    if (trim(line).starts_with("path") && line.find('=') != std::string::npos) {
      folders.push_back(tree / trim(line.substr(line.find('=') + 1)));
    }
  }
  for (size_t next = 0; next < std::min(folders.size(), most_folders); ++next) {
    for (const fs::directory_entry& entry : entries_of(folders[next])) {
      const fs::path name = entry.path().filename();
      std::error_code ignored;
      if (entry.is_symlink(ignored) || !entry.is_directory(ignored)) {
        continue;
      }
      if (name == ".git") {
        add_configs(entry.path(), configs);
      } else if (name != "node_modules" && name != "test-results") {
        folders.push_back(entry.path());
      }
    }
  }
}

}  // namespace

Checkout find_checkout(const fs::path& folder) {
  const fs::path start = real_path(folder);
  Checkout checkout{.folders = {start}};
  // A repository of dotfiles does not make the home folder a checkout.
  for (fs::path tree = start; tree == start || (tree != home_folder() && !is_common(tree));
       tree = tree.parent_path()) {
    if (const fs::path repository = repository_of(tree); !repository.empty()) {
      checkout.folders = {tree};
      if (!is_within(repository, tree) && !is_private(repository)) {
        checkout.folders.push_back(repository);
      }
      add_configs(repository, checkout.configs);
      break;
    }
    if (!tree.has_relative_path()) {
      break;
    }
  }
  add_nested_configs(checkout.folders.front(), checkout.configs);
  return checkout;
}

std::string masked_git_config(std::string_view config) {
  constexpr std::array needed = {"core.repositoryformatversion",
                                 "core.bare",
                                 "core.filemode",
                                 "core.worktree",
                                 "extensions.objectformat",
                                 "extensions.refstorage",
                                 "extensions.worktreeconfig"};
  std::string kept;
  std::string section;
  for (const std::string& line : split(config, '\n')) {
    const std::string_view text = trim(line);
    if (text.starts_with('[')) {
      section = lower_case(text.substr(1, text.find(']') - 1));
    } else if (std::ranges::count(
                   needed, section + "." + lower_case(trim(text.substr(0, text.find('=')))))) {
      kept += "[" + section + "]\n" + std::string(text) + "\n";
    }
  }
  return kept;
}

}  // namespace framegate
