#include "supervisor/tree.h"

#include <algorithm>

#include "async/output.h"
#include "base/encoding.h"
#include "base/text.h"
#include "fence/checkout.h"
#include "fence/git.h"
#include "fence/paths.h"
#include "results/folder.h"

namespace framegate {
namespace {

// Small files go by their bytes and the rest by their size, so that this stays quick.
std::string fingerprint(const fs::path& folder, const std::vector<fs::path>& files) {
  std::uintmax_t budget = std::uintmax_t{64} << 20U;
  std::string listing;
  for (const fs::path& file : files) {
    std::error_code unreadable;
    const std::uintmax_t size = fs::file_size(folder / file, unreadable);
    listing += fmt::format("{} {}\n", file.string(), size);
    if (!unreadable && size <= budget / 16 && ::access((folder / file).c_str(), R_OK) == 0) {
      budget -= size;
      listing += sha256(read_file(folder / file));
    }
  }
  return sha256(listing);
}

// Breadth first, and no further than a project's own sources are likely to go.
std::vector<fs::path> plain_files(const fs::path& root) {
  constexpr size_t most_entries = 5000;
  std::vector<fs::path> files;
  std::vector<fs::path> folders = {root};
  for (size_t next = 0; next < folders.size() && next + files.size() < most_entries; ++next) {
    std::vector<fs::directory_entry> entries = entries_of(folders[next]);
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const std::string name = entry.path().filename();
      if (name.starts_with('.') || name == "node_modules" || entry.is_symlink()) {
        continue;
      }
      if (!entry.is_directory()) {
        files.push_back(entry.path().lexically_relative(root));
      } else if (!is_run_folder(entry)) {
        folders.push_back(entry);
      }
    }
  }
  return files;
}

}  // namespace

TreeState state_of_tree(const fs::path& root) {
  fs::path top = find_checkout(root).folders.at(0);
  std::optional<std::string> commit;
  if (fs::exists(top / ".git")) {
    commit = ask_git(top, {"rev-parse", "--verify", "--quiet", "HEAD"});
  }
  std::vector<fs::path> files;
  if (commit) {
    const std::string status =
        git(top, {"status", "--porcelain", "--branch", "-z", "--no-renames", "-uall"});
    for (const std::string& entry : split(status, '\0')) {
      if (entry.size() > 3 && !entry.starts_with("##")) {
        files.emplace_back(entry.substr(3));
      }
    }
  }
  TreeState state{.commit = commit.value_or("") + (files.empty() ? "" : "-dirty")};
  run_on_thread([&] {
    state.hash =
        commit ? sha256(*commit + fingerprint(top, files)) : fingerprint(root, plain_files(root));
  });
  return state;
}

BaseInfo find_base(const fs::path& root, const std::string& name) {
  const auto commit =
      ask_git(root, {"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"});
  // `HEAD`, `main` or `docs` may well be both; "./" makes it the folder.
  if (commit) {
    return {.name = name, .commit = *commit};
  }
  if (!fs::is_directory(name)) {
    throw BadInput("--against {}: there is no such folder or git commit. In CI, fetch it first.",
                   shell_quote(name));
  }
  return {.name = name, .folder = fs::canonical(name)};
}

BaseInfo find_merge_base(const fs::path& root) {
  Strings trunks = {"origin/HEAD", "origin/main", "origin/master", "main", "master"};
  // A branch's own pushed copy holds the very changes that are to be judged.
  const std::string branch = ask_git(root, {"branch", "--show-current"}).value_or("");
  if (ask_git(root, {"config", fmt::format("branch.{}.merge", branch)}) != "refs/heads/" + branch) {
    trunks.insert(trunks.begin(), "@{upstream}");
  }
  if (ask_git(root, {"remote"}) == "") {
    trunks.emplace_back("HEAD");
  }
  for (const std::string& trunk : trunks) {
    if (const auto commit = ask_git(root, {"merge-base", "HEAD", trunk})) {
      return {.name = "the merge base with " + trunk, .commit = *commit};
    }
  }
  throw Broken(
      "the goldens are another renderer's, and {} has no main branch to compare with. Fetch it "
      "with its history, or name a base with --against",
      root.string());
}

fs::path copy_commit(const fs::path& root, const std::string& commit, const fs::path& folder) {
  const auto git_path = [&](const char* name) {
    return root / git(root, {"rev-parse", "--git-path", name});
  };
  // Borrowing the objects works for any commit of any clone, and copies nothing twice.
  git(folder, {"init", "--quiet", "--template=",
               "--object-format=" + git(root, {"rev-parse", "--show-object-format"})});
  write_file(folder / ".git/objects/info/alternates", git_path("objects").string() + "\n");
  if (const fs::path shallow = git_path("shallow"); fs::exists(shallow)) {
    fs::copy_file(shallow, folder / ".git/shallow");
  }
  git(folder, {"-c", "core.hooksPath=/dev/null", "-c", "lfs.storage=" + git_path("lfs").string(),
               "checkout", "--quiet", "--detach", commit});
  // Each submodule that the user has checked out lends its objects in the same way.
  const fs::path top = git(root, {"rev-parse", "--show-toplevel"});
  for (const std::string& entry : split(git(folder, {"ls-files", "--stage", "-z"}), '\0')) {
    const std::string path = entry.substr(entry.find('\t') + 1);
    if (entry.starts_with("160000 ") && fs::exists(top / path / ".git")) {
      copy_commit(top / path, split(entry, ' ').at(1), folder / path);
    }
  }
  return fs::equivalent(root, top) ? folder : folder / fs::relative(root, top);
}

}  // namespace framegate
