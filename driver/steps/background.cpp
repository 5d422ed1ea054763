#include "steps/background.h"

#include <algorithm>
#include <list>

#include "steps/client_pool.h"
#include "steps/clients.h"
#include "steps/figures.h"

namespace framegate {
namespace {

// The scope that the step ran in may end before its clients do.
Json snapshot_of(const Scope& scope) {
  Json values = Json::object();
  for (const std::string& name : scope.names()) {
    if (name.find('.') == std::string::npos) {
      values[name] = *scope.find(name);
    }
  }
  return values;
}

// The clients of one `background` step.
class Crowd {
 public:
  explicit Crowd(const StepCall& call)
      : session_(call.session), args_(call.args), scope_(snapshot_of(call.scope)) {
    keep_off_timeline(scope_);
  }

  // Each joins and has one go before the step ends, so that what follows meets the whole crowd.
  void gather() {
    const int count = args_.at("count");
    for (int index = 0; index < count; ++index) {
      const std::string name = fmt::format("{}-{}", plain_text(args_.at("name")), index);
      Member& member = members_.emplace_back(
          name, Json{{ClientPool::own_client, name}, {"client", name}, {"index", index}}, scope_);
      session_.run_steps(args_.value("first", Json::array()), member.scope);
      session_.run_steps(args_.at("do"), member.scope);
    }
    began_ = Clock::now();
    int place = 0;
    for (Member& member : members_) {
      // Spread over the period, as clients that do not know of each other are.
      member.task.emplace([this, &member, first = began_ + every_ * ++place / count] {
        keep_going(member, first);
      });
    }
  }

  void check() {
    const auto due = (Clock::now() - began_) / every_ - 1;  // the last may be under way
    const double share = args_.at("keep_up");
    for (Member& member : members_) {
      if (member.task->done()) {
        member.task->join();
      }
      for (const auto& socket : ClientPool::of(session_).find(member.name)) {
        if (socket->ended()) {
          throw Broken("background client '{}' lost its connection: {}", member.name,
                       *socket->ended());
        }
      }
      if (member.done < static_cast<int64_t>(share * static_cast<double>(due))) {
        throw Broken(
            "background client '{}' did its steps {} times of {}, so the load was lighter "
            "than the suite says. Give it a longer `every`, or a lower `keep_up`",
            member.name, member.done, due);
      }
    }
  }

 private:
  struct Member {
    Member(std::string client, Json values, const Scope& outer)
        : name(std::move(client)), scope(std::move(values), &outer) {}

    std::string name;
    Scope scope;
    int64_t done = 0;
    std::optional<Task> task;
  };

  void keep_going(Member& member, Instant next) {
    for (;; next = std::max(next + every_, Clock::now())) {
      sleep_until(Deadline(next));
      for (const auto& socket : ClientPool::of(session_).find(member.name)) {
        socket->forget_messages();
      }
      session_.run_steps(args_.at("do"), member.scope);
      ++member.done;
    }
  }

  Session& session_;
  Json args_;
  Duration every_ = from_ms(args_.at("every"));
  Scope scope_;
  Instant began_;
  std::list<Member> members_;
};

void start_crowd(const StepCall& call) {
  ClientPool::of(call.session);  // made first, so that it outlives the crowds
  Crowd& crowd = call.session.belongings().get<std::list<Crowd>>().emplace_back(call);
  crowd.gather();
  call.session.last_checks.emplace_back([&crowd] { crowd.check(); });
}

}  // namespace

StepDefinition background_step() {
  using namespace shape;
  const Shape period = duration().checked([](const Json& ms) {
    if (ms < 1) {
      throw BadInput("this must be at least 1ms");
    }
  });
  return {.name = "background",
          .help =
              "Start clients that repeat steps to the end of the sample, and are then checked "
              "to have kept up",
          .shape = map({
              {"name", text(), "The clients are NAME-0, NAME-1 and so on", "background"},
              {"count", from_to(1, 10'000), "How many", "1"},
              {"first", steps(), "What each does once, such as `connect`"},
              {"do", steps(), "What each repeats; it may read `client` and `index`", required},
              {"every", period, "How often", "1s"},
              {"keep_up", fraction(), "The share of its repeats that each must finish", "50%"},
          }),
          .run = start_crowd,
          .declare = [](const Json& args, Declarations&) { refuse_observing(args); },
          .locals = {"client", "index"}};
}

}  // namespace framegate
