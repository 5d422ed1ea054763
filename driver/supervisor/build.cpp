#include "async/output.h"
#include "base/text.h"
#include "fence/keeper.h"
#include "supervisor/stages.h"

namespace framegate {
namespace {

// Under the keeper, so that nothing that a build starts outlives the run.
Exit run_kept(const Strings& argv, const fs::path& folder, const Output& output) {
  Strings kept = keeper_arguments({.command = argv});
  kept.insert(kept.begin(), program_folder() / "framegate-keeper");
  Child child({.argv = kept,
               .cwd = folder,
               .descriptors = {{1, output.descriptor()}, {2, output.descriptor()}}});
  try {
    return child.wait().value_or(Exit{});
  } catch (const Cancelled&) {
    child.stop(Deadline::after(3s));
    throw;
  }
}

std::string shown(const Strings& argv) {
  const bool shell_line = argv.size() == 3 && argv[1].starts_with('-') && argv[1].ends_with('c');
  return shorten(shell_line ? argv[2] : join(argv, " "));
}

}  // namespace

void build_tree(Run& run, const fs::path& root, bool is_base) {
  const char* tree = is_base ? "base" : "head";
  std::string log;
  for (const Strings& argv : run.plan.build) {
    const std::string command = run.secrets.mask(shown(argv));
    run.progress.say(fmt::format("Building{}: {}", is_base ? " the base" : "", command));
    Output output;
    const Exit exit = run_kept(argv, root, output);
    const std::string text = run.secrets.mask(output.text());
    log += fmt::format("$ {}\n{}", command, text);
    run.attach(tree, {"build.log", log}, run.results.files);
    if (!exit.ok()) {
      throw Broken("the build{} failed: `{}` {}{}", is_base ? " of the base" : "", command,
                   exit.describe(), excerpt(text));
    }
  }
}

}  // namespace framegate
