#include <algorithm>
#include <random>

#include "judge/paired.h"
#include "judge/selection.h"
#include "judge/statistics.h"
#include "supervisor/stages.h"
#include "supervisor/walk.h"

namespace framegate {
namespace {

constexpr auto default_time_limit = 50s;
constexpr int most_extra_pairs = 8;
constexpr int calibration_blocks = 15;

// Tosses come in twos, one of each side. With a plain coin, an advantage of going first could fall
// to one tree in every block, and read as certainty.
class BalancedCoin {
 public:
  bool toss() {
    fresh_ = !fresh_;
    side_ = fresh_ ? std::random_device()() % 2 == 0 : !side_;
    return side_;
  }

 private:
  bool fresh_ = false;
  bool side_ = false;
};

// One timed scenario on its way to a verdict.
struct Duel {
  bool settled = false;
  int blocks = 0;
  Duration spent{};                  // with its share of the restarts
  int base_passes = 0;               // that have been tried
  bool has_base = true;              // the base gives some of its metrics
  std::optional<size_t> base_steps;  // where the base can only follow the first steps
  std::map<std::string, size_t> base_samples;
  BalancedCoin head_first;
};

// Both trees between two restarts.
struct Arms {
  std::optional<Arm> head;
  std::optional<Arm> base;
  bool head_first = true;        // to begin what both do at once
  bool base_state_equal = true;  // no fixture has failed in the base
  Duration overhead{};           // for each scenario sampled in them
};

void refuse_fixed_ports(const Run& run) {
  for (const auto& [name, service] : run.plan.stage.services.items()) {
    if (service.contains("port") && run.shares_network()) {
      throw BadInput(
          "both trees run at once on one network here, so service '{0}' cannot have a fixed "
          "`port`. Give it ${{{{ {0}.port }}}}.",
          name);
    }
  }
}

class PairedSampler {
 public:
  PairedSampler(Run& run, fs::path base_root) : run_(run), base_root_(std::move(base_root)) {
    for (Job& job : run.jobs) {
      if (job.open() && job.sound() && is_timed(job.scenario, job.planned)) {
        duels_[&job] = {};
        for (MetricResult& metric : job.outcome.metrics) {
          if (metric.timed() && metric.ratio_of.empty()) {
            metric.paired.emplace();
          }
        }
      }
    }
  }

  void sample() {
    const JobFilter unsettled = [&](const Job& job) {
      return duels_.contains(&job) && !duels_[&job].settled;
    };
    while (const auto count = std::ranges::count_if(run_.jobs, unsettled)) {
      refuse_fixed_ports(run_);
      const Instant start = Clock::now();
      Arms arms{.head_first = head_starts_first_.toss()};
      in_both(
          arms, [&] { arms.head.emplace(run_, ArmSettings{run_.root()}, unsettled); },
          [&] { arms.base.emplace(run_, ArmSettings{base_root_, true}, unsettled); });
      arms.overhead = (Clock::now() - start) / count;
      walk(
          run_, unsettled, [&](Job& job) { sample_block(arms, job); },
          [&](Job& fixture) { replay(arms, fixture, count); });
      side_by_side({[&] { end(arms.head); }, [&] { end(arms.base); }});
    }
  }

 private:
  static void end(std::optional<Arm>& arm) {
    arm->finish();
    arm.reset();
  }

  static void in_both(const Arms& arms, const std::function<void()>& head,
                      const std::function<void()>& base) {
    side_by_side(arms.head_first ? std::vector{head, base} : std::vector{base, head});
  }

  static void replay(Arms& arms, Job& fixture, std::ptrdiff_t sharers) {
    const Instant start = Clock::now();
    in_both(
        arms, [&] { arms.head->replay(fixture); },
        [&] { arms.base_state_equal = arms.base_state_equal && arms.base->replay(fixture); });
    arms.overhead += (Clock::now() - start) / sharers;
  }

  void sample_block(Arms& arms, Job& job) {
    Duel& duel = duels_[&job];
    const Instant start = Clock::now();
    if (!arms.base_state_equal) {
      lose_base(job, "a fixture before it failed");
    }
    arms.head->pause();
    arms.base->pause();
    run_.time_the_anchor();
    for (MetricResult& metric : job.outcome.metrics) {
      if (metric.paired) {
        metric.paired->blocks.emplace_back();
      }
    }
    if (job.scenario.fixture) {
      take_pair(arms, job, 0, duel.head_first.toss());
    } else {
      take_pairs(arms, job, start);
    }
    for (MetricResult& metric : job.outcome.metrics) {
      if (metric.paired) {
        std::erase_if(metric.paired->blocks,
                      [](const Block& block) { return block.head.empty() || block.base.empty(); });
      }
    }
    job.add_time_since(start);
    ++duel.blocks;
    duel.spent += arms.overhead + (Clock::now() - start);
    duel.settled = !job.sound() || !duel.has_base || is_enough(job, duel);
    if (duel.settled) {
      conclude(job, duel);
    }
  }

  // In the order ABBA or BAAB, which cancels a steady drift.
  void take_pairs(Arms& arms, Job& job, Instant start) {
    Duel& duel = duels_[&job];
    warm_up(arms, job);
    // Restarting is the price of a block: sample for about as long as that took.
    const Instant warm = Clock::now();
    const Duration price = arms.overhead + (warm - start);
    const int least = (job.planned.samples - 1) / fewest_blocks + 1;
    const auto wants_more = [&](int taken) {
      if (!duel.has_base) {
        return job.outcome.scenario.passes < job.planned.samples;
      }
      return taken < least || (taken < least + most_extra_pairs && Clock::now() - warm < price);
    };
    for (int taken = 0; job.sound() && wants_more(taken); taken += 2) {
      const bool head_first = duel.head_first.toss();
      take_pair(arms, job, taken, head_first);
      take_pair(arms, job, taken + 1, !head_first);
    }
  }

  // The first pass after a start is always slow. Nothing is kept, so both trees may work at once,
  // unless they share the machine's network and so perhaps a server.
  void warm_up(Arms& arms, Job& job) {
    for (int sample = -std::max(job.scenario.warmup, 1); sample < 0; ++sample) {
      if (run_.shares_network()) {
        take_pair(arms, job, sample, arms.head_first);
      } else {
        in_both(
            arms, [&] { sample_head(arms, job, sample); }, [&] { sample_base(arms, job, sample); });
      }
    }
  }

  void take_pair(Arms& arms, Job& job, int sample, bool head_first) {
    for (const bool head : {head_first, !head_first}) {
      // Both, so that each pass wakes its tree alike, whichever went before.
      arms.head->pause();
      arms.base->pause();
      if (head) {
        sample_head(arms, job, sample);
      } else {
        sample_base(arms, job, sample);
      }
    }
  }

  static void sample_head(Arms& arms, Job& job, int number) {
    if (!job.sound()) {
      return;
    }
    const Pass pass =
        arms.head->pass(job, {.scenario = job.scenario, .sample = number, .take_stills = false});
    job.fail(pass.done.status, pass.done.message);
    if (number >= 0) {
      keep_samples(job, pass);
      for_each_paired(job, pass, [](Paired& paired, const Sample& sample) {
        paired.blocks.back().head.push_back(sample.value);
      });
    }
  }

  void sample_base(Arms& arms, Job& job, int number) {
    Duel& duel = duels_[&job];
    if (!job.sound() || !duel.has_base) {
      return;
    }
    Assignment assignment{.scenario = job.scenario, .sample = number, .take_stills = false};
    if (duel.base_steps) {
      Json& steps = assignment.scenario.steps;
      steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(*duel.base_steps), steps.end());
    }
    const Pass pass = arms.base->pass(job, assignment);
    if (!pass.ok()) {
      arms.base_state_equal = arms.base_state_equal && !job.scenario.fixture;
      // A new step must not hide a slowdown of the steps before it.
      if (duel.base_passes == 0 && !job.scenario.fixture && !pass.samples.empty() &&
          pass.done.steps_done > 0) {
        duel.base_steps = std::min<size_t>(pass.done.steps_done, job.scenario.steps.size());
        job.note("the base lacks what the later steps need: " + pass.done.message);
      } else {
        lose_base(job, pass.done.message);
      }
    } else if (number >= 0) {
      for_each_paired(job, pass, [&](Paired& paired, const Sample& sample) {
        paired.blocks.back().base.push_back(sample.value);
        add_to_means(paired.base_parts, sample.parts, ++duel.base_samples[sample.metric]);
      });
    }
    ++duel.base_passes;
  }

  static void for_each_paired(Job& job, const Pass& pass,
                              const std::function<void(Paired&, const Sample&)>& action) {
    for (MetricResult& metric : job.outcome.metrics) {
      for (const Sample& sample : pass.samples) {
        if (metric.paired && sample.metric == metric.name) {
          action(*metric.paired, sample);
        }
      }
    }
  }

  // A base that never could run the scenario makes its metrics new. One that could is flaky.
  void lose_base(Job& job, const std::string& why) {
    Duel& duel = duels_[&job];
    duel.has_base = false;
    if (duel.base_passes == 0) {
      job.note("the base cannot run this scenario: " + why);
    } else {
      job.fail(Status::broken, "in the base: " + why);
    }
  }

  Duration time_limit() const {
    const std::optional<double> limit = run_.plan.against.time_limit_ms;
    return limit ? from_ms(*limit) : default_time_limit;
  }

  bool calibrating() const { return run_.results.run.kind == RunKind::calibration; }

  bool is_enough(const Job& job, const Duel& duel) const {
    // The default limit never cuts a slow scenario off before it can reach a verdict.
    const int fewest = run_.plan.against.time_limit_ms ? 2 : fewest_blocks;
    if (duel.blocks >= (calibrating() ? calibration_blocks : most_blocks) ||
        (duel.blocks >= fewest && duel.spent + duel.spent / duel.blocks > time_limit())) {
      return true;
    }
    const auto settled = [&](const MetricResult& metric) {
      return !metric.paired || metric.paired->blocks.empty() ||
             is_settled(metric.paired->blocks, paired_test(*run_.results.run.base, metric),
                        duel.spent > time_limit() / 3);
    };
    return !calibrating() && std::ranges::all_of(job.outcome.metrics, settled);
  }

  // Trees that reach one server look alike, however slow it has become.
  void trust_only_slowdowns(Job& job) const {
    for (MetricResult& metric : job.outcome.metrics) {
      if (metric.paired) {
        compare_arms(*metric.paired, paired_test(*run_.results.run.base, metric));
        if (metric.paired->verdict != PairedVerdict::slower) {
          metric.paired.emplace();
          job.note("the suite starts no app, so the base reached the head's server");
        }
      }
    }
  }

  void conclude(Job& job, const Duel& duel) {
    const auto affordable = static_cast<int>(time_limit() / (duel.spent / duel.blocks));
    for (MetricResult& metric : job.outcome.metrics) {
      if (calibrating() && job.sound() && metric.paired && metric.paired->blocks.size() > 1) {
        metric.noise = noise_of(metric.paired->blocks, paired_test(*run_.results.run.base, metric),
                                affordable);
      }
    }
    if (!calibrating() && run_.tests_outside_server(job.scenario)) {
      trust_only_slowdowns(job);
    }
    if (!run_.options().profile) {
      run_.close(job);
    }
  }

  Run& run_;
  fs::path base_root_;
  std::map<const Job*, Duel> duels_;
  BalancedCoin head_starts_first_;
};

}  // namespace

void sample_pairs(Run& run, const fs::path& base_root) {
  PairedSampler(run, base_root).sample();
}

}  // namespace framegate
