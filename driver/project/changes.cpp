#include "project/changes.h"

#include <fnmatch.h>

#include <algorithm>
#include <span>

#include "base/error.h"
#include "base/text.h"
#include "fence/git.h"
#include "fence/paths.h"

namespace framegate {
namespace {

using Words = std::vector<std::string>;

// Relative to `top`. A renamed file is there under both of its names.
Words changed_files(const fs::path& top, const std::string& base) {
  std::string since = git(top, {"rev-parse", "--verify", "--end-of-options", base + "^{commit}"});
  // A shallow clone has no common ancestor. The base itself then gives these changes, and more.
  since = ask_git(top, {"merge-base", since, "HEAD"}).value_or(since);
  Words files = split(git(top, {"diff", "--name-only", "-z", "--no-renames", "--no-relative",
                                "--ignore-submodules=dirty", since, "--"}) +
                          git(top, {"ls-files", "-z", "--others", "--exclude-standard"}),
                      '\0');
  std::erase(files, "");
  return files;
}

// A pattern that matches a folder takes in all below it.
bool matches(std::span<const std::string> pattern, std::span<const std::string> path) {
  if (pattern.empty() || path.empty()) {
    return pattern.empty();
  }
  if (pattern.front() == "**") {
    return matches(pattern.subspan(1), path) || matches(pattern, path.subspan(1));
  }
  return ::fnmatch(pattern.front().c_str(), path.front().c_str(), 0) == 0 &&
         matches(pattern.subspan(1), path.subspan(1));
}

struct Rule {
  bool watches = true;
  Words pattern;  // from the top of the work tree
};

// `folder` is the suite's, from the top of the work tree.
std::vector<Rule> rules_of(const Words& paths, const fs::path& folder) {
  std::string literal_folder;
  for (const char letter : folder.string()) {
    literal_folder += std::string_view("*?[\\").find(letter) == std::string::npos ? "" : "\\";
    literal_folder += letter;
  }
  // A list that starts by excluding starts from everything.
  std::vector<Rule> rules = {{.watches = paths.front().starts_with('!')}};
  for (const std::string& path : paths) {
    const bool excludes = path.starts_with('!');
    const fs::path pattern = fs::path(literal_folder) / path.substr(excludes ? 1 : 0);
    Words parts = split(pattern.lexically_normal().string(), '/');
    std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
    rules.push_back({!excludes, parts});
  }
  return rules;
}

// The last rule that matches decides. Git names a submodule and not its files, so a rule that
// watches something inside one watches the submodule.
bool is_watched(const std::string& file, bool is_submodule, const std::vector<Rule>& rules) {
  const Words parts = split(file, '/');
  bool watched = false;
  for (const Rule& rule : rules) {
    std::span pattern(rule.pattern);
    if (is_submodule && rule.watches) {
      pattern = pattern.first(std::min(pattern.size(), parts.size()));
    }
    watched = matches(pattern, parts) ? rule.watches : watched;
  }
  return watched;
}

bool watches_a_file(const fs::path& top, const Words& files, const std::vector<Rule>& rules) {
  return std::ranges::any_of(files, [&](const std::string& file) {
    // A submodule is watched wherever a file would be, so few names take a look at the disk.
    return !file.empty() && is_watched(file, true, rules) &&
           is_watched(file, is_folder(top / file), rules);
  });
}

ScopeDecision judge_changes(const Plan& plan, const std::string& base) {
  const fs::path folder = real_path(plan.file.parent_path());
  const fs::path top = git(folder, {"rev-parse", "--show-toplevel"});
  const std::vector<Rule> rules = rules_of(plan.paths, folder.lexically_relative(top));
  std::vector<fs::path> own = plan.sources;
  own.insert(own.end(), {plan.file, plan.goldens, plan.budgets});
  std::ranges::transform(own, own.begin(), real_path);

  const Words files = changed_files(top, base);
  if (files.empty()) {
    return {true, fmt::format("nothing differs from {}, so that may be the wrong base", base)};
  }
  for (const std::string& file : files) {
    if (is_watched(file, is_folder(top / file), rules) ||
        std::ranges::any_of(own, [&](const auto& path) { return is_within(top / file, path); })) {
      return {true, to_text(file) + " changed"};
    }
  }
  // A mistake in the list would skip runs from now on.
  const Words tracked = split(git(top, {"ls-files", "-z"}), '\0');
  if (!watches_a_file(top, tracked, rules)) {
    throw BadInput("`paths` matches no file in git. Its globs start from the suite's folder");
  }
  for (size_t index = 0; index < plan.paths.size(); ++index) {
    const Rule& rule = rules[index + 1];
    if (rule.watches && !watches_a_file(top, tracked, {rule})) {
      return {true, fmt::format("{} in `paths` matches no file in git, so it may be mistyped",
                                to_text(plan.paths[index]))};
    }
  }
  return {false, fmt::format("the suite watches none of the changed files ({})", files.size())};
}

}  // namespace

ScopeDecision decide_scope(const Plan& plan, std::string base, const Environment& variables) {
  const auto variable = [&](const char* name) {
    return variables.contains(name) ? variables.at(name) : "";
  };
  if (variable("GITHUB_EVENT_NAME") == "merge_group" ||
      variable("CI_MERGE_REQUEST_EVENT_TYPE") == "merge_train") {
    return {true, "a merge queue tests changes that were never tested together"};
  }
  if (plan.paths.empty()) {
    return {true, "the suite has no `paths` list, so it watches everything"};
  }
  if (base.empty()) {
    const std::string branch = variable("GITHUB_BASE_REF");
    base = branch.empty() ? variable("CI_MERGE_REQUEST_DIFF_BASE_SHA") : "origin/" + branch;
  }
  if (base.empty()) {
    return {true, "there is no base to compare with; --base gives one"};
  }
  try {
    return judge_changes(plan, base);
  } catch (const Broken& failure) {
    return {true, fmt::format("the changes since {} are unknown ({})", base,
                              replace_all(failure.what(), "\n  |", ""))};
  }
}

}  // namespace framegate
