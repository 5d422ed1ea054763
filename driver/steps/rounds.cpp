#include "steps/rounds.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "steps/checks.h"
#include "steps/clients.h"
#include "steps/figures.h"
#include "steps/metric.h"
#include "steps/sightings.h"

namespace framegate {
namespace {

using namespace shape;

constexpr const char* failure_mark = "(failure)";

std::string metric_name(const Json& args, const std::string& cohort, const std::string& milestone) {
  return fmt::format("{}_{}_{}_ms", plain_text(args.at("name")), cohort, milestone);
}

bool is_reply(const Json& milestone) {
  return milestone.value("reply", false);
}

// The milestones that are messages, each with the way to find its turn's id.
Json marks_of(const Json& args) {
  Json marks = Json::object();
  for (const auto& [name, milestone] : args.at("milestones").items()) {
    if (!is_reply(milestone)) {
      marks[name] = milestone;
    }
  }
  for (Json& mark : marks) {
    mark["join"] = mark.value("join", args.at("join"));
  }
  if (args.contains("failure")) {
    marks[failure_mark] = args.at("failure");
  }
  return marks;
}

void add_stages(const Heard& message, const std::string& path, Turn& turn) {
  const std::optional<Json> json = json_in(message.text);
  const Json* stages = json ? find_path(*json, path) : nullptr;
  if (stages == nullptr || !stages->is_object()) {
    throw Broken("there is no map of stages at '{}' in {}", path, shorten(message.text));
  }
  for (const auto& [name, ms] : stages->items()) {
    if (!ms.is_number()) {
      throw Broken("the stage '{}' is {}, not a number of milliseconds", name, to_text(ms));
    }
    turn.stages[name] = ms;
  }
}

class Rounds {
 public:
  explicit Rounds(const StepCall& call) : call_(call), args_(call.args) {}

  void play_all() {
    bool first = true;
    for (const auto& cohort : args_.at("cohorts").items()) {
      for (int round = 0; round < args_.at("count"); ++round) {
        if (!std::exchange(first, false)) {
          Scope between({{"cohort", cohort.key()}, {"round", round}, {"slot", 0}, {"turn", ""}},
                        &call_.scope);
          call_.session.run_steps(args_.value("between", Json::array()), between);
          sleep_until(Deadline::after(from_ms(args_.at("gap"))));
        }
        for (const Played& played : play(cohort.key(), round)) {
          report(cohort.key(), played.turn);
        }
      }
    }
  }

 private:
  struct Played {
    Turn turn;
    std::string id;
    Instant began;
    Instant replied;
  };

  std::vector<Played> play(const std::string& cohort, int round) {
    Sightings sightings(call_.session, marks_of(args_));
    if (args_.contains("failure")) {
      sightings.fail_on(failure_mark);
    }
    std::vector<Played> turns(args_.at("concurrent").get<size_t>());
    int next_slot = 0;
    side_by_side(std::vector<std::function<void()>>(turns.size(), [&] {
      const int slot = next_slot++;
      turns[slot] = take_turn(cohort, round, slot);
    }));
    std::set<std::string> ids;
    const Deadline deadline = Deadline::after(call_.timeout);
    for (Played& played : turns) {
      if (!ids.insert(played.id).second) {
        throw Broken("two turns of one round have the id {}", played.id);
      }
      collect(sightings, played, deadline);
    }
    sightings.refuse_failure();
    return turns;
  }

  Played take_turn(const std::string& cohort, int round, int slot) {
    const std::string label = fmt::format("{}-{}-{}", cohort, round, slot);
    Json& inherited = saved_.try_emplace({round, slot}, Json::object()).first->second;
    Scope given(inherited, &call_.scope);
    given.set("cohort", cohort);
    given.set("round", round);
    given.set("slot", slot);
    given.set("turn", fmt::format("{}-{}", label, call_.session.assignment().sample));
    keep_off_timeline(given);
    Scope own(Json::object(), &given);

    Played played{.turn = {.label = label}, .began = Clock::now()};
    call_.session.run_steps(args_.at("cohorts").at(cohort), own);
    played.replied = Clock::now();
    played.id = plain_text(own.own_values().value("id", *given.find("turn")));
    inherited.update(own.own_values());
    return played;
  }

  void collect(Sightings& sightings, Played& played, Deadline deadline) const {
    for (const auto& [name, milestone] : args_.at("milestones").items()) {
      const Heard message = is_reply(milestone)
                                ? Heard{.time = played.replied}
                                : sightings.await(name, played.id, played.began, deadline);
      played.turn.milestones[name] = to_ms(message.time - played.began);
      if (milestone.contains("stages")) {
        add_stages(message, milestone.at("stages"), played.turn);
      }
    }
  }

  void report(const std::string& cohort, const Turn& turn) const {
    if (!call_.session.assignment().take_metrics) {
      return;
    }
    for (const auto& [milestone, ms] : turn.milestones) {
      call_.session.observe(Sample{metric_name(args_, cohort, milestone), ms});
    }
    call_.session.observe(turn);
  }

  const StepCall& call_;
  const Json& args_;
  std::map<std::pair<int, int>, Json> saved_;  // by round and slot, for the cohorts that follow
};

void declare_rounds(const Json& args, Declarations& declared) {
  if (args.at("cohorts").empty() || args.at("milestones").empty()) {
    throw BadInput("rounds need at least one cohort and one milestone");
  }
  refuse_observing(args.at("cohorts"));
  for (const auto& [name, milestone] : args.at("milestones").items()) {
    const std::string mock = milestone.value("mock", "");
    if (!mock.empty() && std::ranges::count(declared.services, mock) == 0) {
      throw BadInput("there is no service '{}'.{}", mock, suggestion(mock, declared.services));
    }
    if (is_reply(milestone) && milestone.contains("stages")) {
      throw BadInput("`stages` are read from a message, and '{}' is a `reply`", name);
    }
  }
  for (const auto& cohort : args.at("cohorts").items()) {
    for (const auto& [name, milestone] : args.at("milestones").items()) {
      Json judging = args;
      judging.update(milestone);
      declared.metrics.push_back(plan_metric(metric_name(args, cohort.key(), name), judging, "ms"));
    }
  }
}

Shape rounds_shape() {
  std::vector<Field> judging = judging_fields();
  std::erase_if(judging,
                [](const Field& one) { return one.name == "unit" || one.name == "better"; });
  const Shape milestone =
      milestone_shape()
          .with({{"join", value_source(), "In place of the rounds' own `join`"},
                 {"reply", boolean(), "In place of a message: the end of the turn's steps"},
                 {"stages", text(), "The path to the server's own stage totals, in milliseconds"}})
          .with(judging);
  return map({
                 {"name", text(), "The metrics are NAME_COHORT_MILESTONE_ms", required},
                 {"count", from_to(1, 100'000), "Rounds of each cohort", "10"},
                 {"concurrent", from_to(1, 1000), "Turns in a round", "1"},
                 {"cohorts", dict(steps()),
                  "The steps of a turn, for each cohort in order. They may read `turn`, `cohort`, "
                  "`round`, `slot`, and what the same round and slot saved in earlier cohorts",
                  required},
                 {"join", value_source(),
                  "Where a message has its turn's id: what the turn saved as `id`, or else `turn`",
                  "id"},
                 {"milestones", dict(milestone), "Each is timed from its turn's start", required},
                 {"failure", milestone_shape(), "A message that ends the run at once"},
                 {"between", steps(), "Run between rounds"},
                 {"gap", duration(), "A pause between rounds", "0"},
             })
      .with(judging);
}

}  // namespace

StepDefinition rounds_step() {
  return {.name = "rounds",
          .help = "Play rounds of concurrent turns, and time each turn's milestones",
          .shape = rounds_shape(),
          .run = [](const StepCall& call) { Rounds(call).play_all(); },
          .declare = declare_rounds,
          .locals = {"turn", "cohort", "round", "slot"},
          .role = StepDefinition::Role::observation};
}

}  // namespace framegate
