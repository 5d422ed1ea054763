#pragma once

#include <list>
#include <map>

#include "judge/still.h"
#include "supervisor/run.h"

namespace framegate {

// Judges captures against their goldens on other threads, and files what a person will want to see.
class StillJudge {
 public:
  explicit StillJudge(Run& run) : run_(run) {}

  // For Assignment::golden_hashes.
  Labels golden_hashes(const Job& job) const;

  // Returns at once. The verdict goes to the job.
  void submit(Job& job, Capture capture);

  // Calls `action` once the job's captures have been judged, without waiting for that.
  void then(Job& job, std::function<void()> action);

  // Waits until no more than this many captures are waiting. Rethrows a failure to write.
  void catch_up(size_t backlog = 0);

 private:
  void start(std::function<void()> work);

  Run& run_;
  std::map<std::string, TaskMutex> goldens_;  // stills that share one take turns
  std::map<const Job*, int> waiting_;
  std::exception_ptr failure_;
  size_t busy_ = 0;
  Signal changed_;
  std::list<Task> tasks_;
};

// Its place among the scenario's stills. Throws Broken for a name that the scenario lacks.
size_t still_index(const Job& job, const Capture& capture);

// Files the images of a difference, and gives the still its figures.
void keep_difference(const Run& run, StillResult& still, std::string_view expected,
                     const Capture& capture, StillDifference difference);

// For a capture that is unsettled or has an error. False for any other.
bool keep_unusable(const Run& run, StillResult& still, const Capture& capture);

}  // namespace framegate
