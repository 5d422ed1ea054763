#include "supervisor/walk.h"

#include <algorithm>

namespace framegate {
namespace {

void visit_in_lanes(const std::vector<Job*>& jobs, size_t lanes, const JobAction& visit) {
  size_t next = 0;
  side_by_side(std::vector<std::function<void()>>(std::min(lanes, jobs.size()), [&] {
    while (next < jobs.size()) {
      visit(*jobs[next++]);
    }
  }));
}

}  // namespace

void walk(Run& run, const JobFilter& chosen, const JobAction& visit, const JobAction& replay) {
  auto left = std::ranges::count_if(run.jobs, chosen);
  std::vector<Job*> neighbours;
  for (auto job = run.jobs.begin(); left > 0; ++job) {
    const bool visited = chosen(*job);
    left -= static_cast<int>(visited);
    if (visited && job->scenario.parallel && !job->scenario.fixture) {
      neighbours.push_back(&*job);
    } else if (visited || job->scenario.fixture) {
      visit_in_lanes(std::exchange(neighbours, {}), run.lanes, visit);
      (visited ? visit : replay)(*job);
    }
  }
  visit_in_lanes(neighbours, run.lanes, visit);
}

void walk_new_arm(Run& run, const ArmSettings& settings, const JobFilter& chosen,
                  const std::function<void(Arm&, Job&)>& visit) {
  if (std::ranges::none_of(run.jobs, chosen)) {
    return;
  }
  Arm arm(run, settings, chosen);
  walk(run, chosen, [&](Job& job) { visit(arm, job); }, [&](Job& job) { arm.replay(job); });
  arm.finish();
}

}  // namespace framegate
