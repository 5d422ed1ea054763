#pragma once

#include <optional>
#include <vector>

#include "async/task.h"
#include "base/secrets.h"
#include "judge/baselines.h"
#include "plan/protocol.h"
#include "supervisor/journal.h"
#include "supervisor/supervisor.h"

namespace framegate {

// One scenario of the plan, and what this run has found of it so far.
struct Job {
  const ScenarioPlan& scenario;
  const PlannedScenario& planned;
  Outcome outcome;

  // Chosen, and not yet in the journal.
  bool open() const { return planned.excluded.empty() && !outcome.scenario.finished; }
  bool sound() const { return outcome.scenario.status == Status::pass; }
  void fail(Status status, const std::string& message);
  void note(const std::string& text);
  void add_time_since(Instant start);
  // A still that was never reached fails as its scenario did.
  void blame_for_missing_stills();
};

// What the stages of a run share.
struct Run {
  const RunSettings& settings;
  const Progress& progress;
  Plan plan;
  Baselines baselines;
  Secrets secrets;
  fs::path folder;
  std::optional<Journal> journal;
  Results results;  // without the scenarios, which the jobs hold
  std::vector<Job> jobs;
  int lanes = 1;
  std::map<std::string, int> starts;  // of arms, by their folder under files/
  std::optional<Task> identifying;    // fills in the tree's commit and hash, beside the first start

  const RunOptions& options() const { return results.run.options; }
  fs::path root() const { return plan.file.parent_path(); }

  bool shares_network() const;  // with this machine, and so between the trees

  // Whether what the scenario opens can only be a server outside the fence, which is the same for
  // every tree.
  bool tests_outside_server(const ScenarioPlan& scenario) const;

  // One for each scenario of the results' plan.
  void make_jobs();

  // Makes this a paired run.
  void take_base(BaseInfo base);

  // Writes the job to the journal: nothing more will be learned of it.
  void close(Job& job);

  // Writes a file into the run folder, and returns its path from there.
  std::string store(const fs::path& file, std::string_view bytes) const;

  // Under a harmless form of its name, which is added to `files`.
  void attach(const std::string& owner, const Attachment& attachment, Strings& files) const;

  void add_problem(Status status, const std::string& message);
  void time_the_anchor();
};

}  // namespace framegate
