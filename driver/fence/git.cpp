#include "fence/git.h"

#include "async/output.h"
#include "base/error.h"
#include "base/text.h"

namespace framegate {

std::string git(const fs::path& folder, const std::vector<std::string>& arguments) {
  Command command{.argv = {"git", "--no-optional-locks"}, .cwd = folder};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  // A git hook sets these, and they would aim work on a copy at the user's own repository.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) {
    command.env.erase(name);
  }
  const Finished done = run_command(command, Deadline::after(10min));
  if (!done.exit.ok()) {
    throw Broken("`git {}` {}{}", join(arguments, " "), done.exit.describe(), excerpt(done.err));
  }
  return done.out.substr(0, done.out.size() - (done.out.ends_with('\n') ? 1 : 0));
}

std::optional<std::string> ask_git(const fs::path& folder,
                                   const std::vector<std::string>& arguments) {
  try {
    return git(folder, arguments);
  } catch (const Broken&) {
    return std::nullopt;
  }
}

}  // namespace framegate
