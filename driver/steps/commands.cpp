#include "steps/commands.h"

#include "async/output.h"
#include "steps/run_step.h"
#include "worker/session.h"

namespace framegate {
namespace {

// What each `prepare` step of each scenario made, for as long as the worker lives.
struct Preparations {
  struct Made {
    explicit Made(const fs::path& work) : copy(work) {}

    TemporaryFolder copy;
    Json saved;
  };

  std::map<std::pair<std::string, int>, std::unique_ptr<Made>> made;
};

// In this pass. A flow brings the same step again, with other values.
struct Uses {
  std::map<std::string, int> counts;
};

// Keeps times and modes, by which a program may tell whether its cache is fresh.
void copy_contents(const fs::path& from, const fs::path& to, Deadline deadline) {
  const Finished copied = run_command({.argv = {"cp", "-a", from / ".", to}}, deadline);
  if (!copied.exit.ok()) {
    throw Broken("cannot copy the prepared state{}", excerpt(copied.err));
  }
}

void prepare(const StepCall& call) {
  const Workplace& workplace = call.session.workplace();
  const fs::path scratch = plain_text(*call.scope.find("scratch"));
  const std::string step = call.session.assignment().scenario.name + to_text(call.args);
  const int use = call.session.belongings().get<Uses>().counts[step]++;
  auto& made = workplace.shared.get<Preparations>().made[{step, use}];
  if (made) {
    copy_contents(made->copy.path(), scratch, call.deadline);
  } else {
    Scope own(Json::object(), &call.scope);
    call.session.run_steps(call.args, own);
    auto first = std::make_unique<Preparations::Made>(workplace.start.work);
    copy_contents(scratch, first->copy.path(), Deadline::after(call.timeout));
    first->saved = own.own_values();
    made = std::move(first);
  }
  for (const auto& [name, value] : made->saved.items()) {
    call.scope.set(name, value);
  }
}

}  // namespace

std::vector<StepDefinition> command_steps() {
  return {run_step(),
          {.name = "prepare",
           .help = "Run steps in the first sample only. Later samples get a copy of what they left "
                   "in `scratch`",
           .shape = shape::steps(),
           .run = prepare}};
}

}  // namespace framegate
