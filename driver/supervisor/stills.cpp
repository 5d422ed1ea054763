#include "supervisor/stills.h"

#include <algorithm>
#include <mutex>

#include "base/encoding.h"
#include "base/text.h"
#include "judge/golden.h"

namespace framegate {
namespace {

std::string store_view(const Run& run, const StillResult& still, std::string_view view,
                       std::string_view bytes) {
  const char* screen_ending = view == "diff" ? "txt" : "screen";
  return run.store(fmt::format("stills/{}-{}.{}", file_name_for(still.name), view,
                               is_screen(still.golden) ? screen_ending : "png"),
                   bytes);
}

// GitHub refuses a whole artifact in which one name has a character that Windows lacks.
fs::path candidate_of(const StillPlan& plan) {
  std::string name = plan.golden;
  for (const char odd :
       std::string_view(std::getenv("GITHUB_ACTIONS") != nullptr ? "\":<>|*?" : "")) {
    name = replace_all(name, {&odd, 1}, percent_encode({&odd, 1}));
  }
  return fs::path("goldens") / name;
}

void keep_candidate(const Run& run, const StillPlan& plan, const Capture& capture,
                    const Labels& renderer, StillResult& still) {
  const fs::path file = candidate_of(plan);
  std::string bytes;
  if (fs::exists(run.folder / file)) {
    bytes = read_file(run.folder / file);
    if (!compare_still(plan, bytes, file.string(), capture).same) {
      still.message += ", and it differs from another still that shares its golden";
      return;
    }
  } else {
    bytes = make_candidate(plan.golden, capture.bytes, renderer);
    run.store(file, bytes);
  }
  still.candidate = file;
  still.candidate_hash = sha256(bytes);
}

// Whether the still is to get a candidate.
bool compare_with_golden(const Run& run, const StillPlan& plan, const Capture& capture,
                         StillResult& still) {
  const fs::path file = run.plan.goldens / plan.golden;
  std::string golden;
  try {
    golden = read_file(file);
    StillDifference difference = compare_still(plan, golden, file.string(), capture);
    if (difference.same) {
      still.verdict = StillVerdict::same;
      return false;
    }
    still.verdict = StillVerdict::changed;
    keep_difference(run, still, golden, capture, std::move(difference));
  } catch (const BadInput& unsound) {
    still.status = Status::bad_input;
    still.message = unsound.what();
    still.actual = store_view(run, still, "actual", capture.bytes);
  }
  still.golden_hash = sha256(golden);
  still.golden_renderer = renderer_of(golden);
  return still.verdict == StillVerdict::changed || run.options().update_goldens;
}

// On a thread of the pool.
void judge_capture(const Run& run, const StillPlan& plan, const Capture& capture,
                   const Labels& renderer, StillResult& still) {
  if (keep_unusable(run, still, capture)) {
    return;
  }
  if (!fs::exists(run.plan.goldens / plan.golden)) {
    still.verdict = StillVerdict::missing;
    still.message = "it has no golden";
    const bool shared = fs::exists(run.folder / candidate_of(plan));
    keep_candidate(run, plan, capture, renderer, still);
    still.actual = shared ? store_view(run, still, "actual", capture.bytes) : still.candidate;
  } else if (compare_with_golden(run, plan, capture, still)) {
    keep_candidate(run, plan, capture, renderer, still);
  }
}

}  // namespace

Labels StillJudge::golden_hashes(const Job& job) const {
  Labels hashes;
  for (const StillPlan& still : job.scenario.stills) {
    const fs::path file = run_.plan.goldens / still.golden;
    if (fs::is_regular_file(file) && ::access(file.c_str(), R_OK) == 0) {
      hashes[still.name] = origin_hash(still.golden, read_file(file));
    }
  }
  return hashes;
}

void StillJudge::submit(Job& job, Capture capture) {
  const size_t index = still_index(job, capture);
  const StillPlan& plan = job.scenario.stills[index];
  StillResult& still = job.outcome.stills.at(index);
  if (!still.capture_hash.empty() && still.verdict != StillVerdict::same) {
    return;  // a step that runs again must not undo what it showed the first time
  }
  still.verdict = StillVerdict::error;
  still.capture_hash = capture.hash;
  still.message.clear();
  if (capture.bytes.empty() && capture.error.empty() && capture.unsettled.empty()) {
    still.verdict = StillVerdict::same;  // the worker found its golden's hash
    return;
  }
  ++waiting_[&job];
  start([this, &job, &plan, &still, taken = std::move(capture)] {
    const std::scoped_lock turn(goldens_[plan.golden]);
    const Labels renderer = run_.results.run.renderer;
    StillResult judged = still;
    run_on_thread([&] { judge_capture(run_, plan, taken, renderer, judged); });
    still = std::move(judged);
    --waiting_[&job];
  });
}

void StillJudge::then(Job& job, std::function<void()> action) {
  if (waiting_[&job] == 0) {
    action();
    return;
  }
  start([this, &job, last = std::move(action)] {
    changed_.wait_until([&] { return waiting_[&job] == 0; }, Deadline::never());
    last();
  });
}

void StillJudge::catch_up(size_t backlog) {
  changed_.wait_until([&] { return failure_ || busy_ <= backlog; }, Deadline::never());
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void StillJudge::start(std::function<void()> work) {
  while (!tasks_.empty() && tasks_.front().done()) {
    tasks_.pop_front();
  }
  ++busy_;
  tasks_.emplace_back([this, body = std::move(work)] {
    try {
      body();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
    --busy_;
    changed_.notify();
  });
}

size_t still_index(const Job& job, const Capture& capture) {
  const auto& stills = job.scenario.stills;
  const auto found = std::ranges::find(stills, capture.name, &StillPlan::name);
  if (found == stills.end()) {
    throw Broken("the worker sent a still that {} does not have", job.scenario.name);
  }
  return found - stills.begin();
}

void keep_difference(const Run& run, StillResult& still, std::string_view expected,
                     const Capture& capture, StillDifference difference) {
  still.pixels = difference.pixels;
  still.message = std::move(difference.message);
  still.regions = std::move(difference.regions);
  still.expected = store_view(run, still, "expected", expected);
  still.actual = store_view(run, still, "actual", capture.bytes);
  still.diff = difference.diff.empty() ? "" : store_view(run, still, "diff", difference.diff);
}

bool keep_unusable(const Run& run, StillResult& still, const Capture& capture) {
  if (!capture.error.empty()) {
    still.verdict = StillVerdict::error;
    still.status = Status::broken;
    still.message = capture.error;
  } else if (!capture.unsettled.empty()) {
    still.verdict = StillVerdict::unsettled;
    still.message = capture.unsettled;
    still.regions = restless_regions(capture);
  } else {
    return false;
  }
  if (!capture.bytes.empty()) {
    still.actual = store_view(run, still, "actual", capture.bytes);
  }
  return true;
}

}  // namespace framegate
