#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <typeindex>

#include "async/child.h"
#include "plan/protocol.h"
#include "suite/scope.h"
#include "suite/step.h"
#include "worker/surface.h"

namespace framegate {

class Services;
class Session;

// One object of each type, made on first use and destroyed in reverse order. A family of steps
// keeps its state here, so that the worker need not know it.
class Belongings {
 public:
  Belongings() = default;
  Belongings(const Belongings&) = delete;
  Belongings& operator=(const Belongings&) = delete;
  ~Belongings() { clear(); }

  template <typename T, typename... Args>
  T& get(Args&&... args) {
    for (const auto& [type, object] : objects_) {
      if (type == typeid(T)) {
        return *static_cast<T*>(object.get());
      }
    }
    auto made = std::make_shared<T>(std::forward<Args>(args)...);
    objects_.emplace_back(typeid(T), made);
    return *made;
  }

  void clear() {
    while (!objects_.empty()) {
      objects_.pop_back();
    }
  }

 private:
  std::vector<std::pair<std::type_index, std::shared_ptr<void>>> objects_;
};

// What a worker can do, from the folders that implement it.
struct Abilities {
  Language language;
  // Gets ready beside the services' start, and tells what renders the stills.
  std::function<Renderer(const Start&, Belongings& shared)> prepare;
  // Opens the scenario's page or terminal; `settings` has its templates filled.
  std::function<std::unique_ptr<Surface>(Session&, const Json& settings, Deadline)> open_surface;
};

// What lasts as long as the worker.
struct Workplace {
  const Abilities& abilities;
  const Start& start;
  Services& services;
  Belongings& shared;
};

// What the steps in a `measure`'s `do` tell it, where they know better than its own clock.
struct Timeline {
  std::optional<Instant> started;   // the first such step began: a command started, a request left
  std::optional<Instant> finished;  // the last one ended
  std::set<std::string> wanted;     // the figures that a metric will read; some cost time to take
  Json figures = Json::object();    // by the name that `value` gives them, such as "peak_rss"
};

// One pass through one scenario, or through `setup` or `teardown`.
class Session {
 public:
  using Observer = std::function<void(Observation)>;

  Session(Workplace workplace, const Assignment& assignment, Observer observer);

  // Opens the surface and runs the scenario's steps. A failure attaches the last screen.
  void run(Scope& scope);

  // Runs a value of shape::steps(). A failure is thrown with its step's place before its message.
  void run_steps(const Json& steps, Scope& scope);

  const Workplace& workplace() const { return workplace_; }
  const Assignment& assignment() const { return assignment_; }
  void observe(Observation observation) const { observer_(std::move(observation)); }

  Surface& surface() const;
  Belongings& belongings() { return belongings_; }  // dropped when this pass ends

  int steps_done() const { return steps_done_; }  // of the scenario's own

  std::vector<std::function<void()>> last_checks;  // run when the last step has ended well
  Timeline* timeline = nullptr;                    // set while a `measure` runs its `do`

 private:
  void run_step(const Json& step, Scope& scope);

  Workplace workplace_;
  const Assignment& assignment_;
  Observer observer_;
  std::unique_ptr<Surface> surface_;
  Belongings belongings_;
  int steps_done_ = 0;
};

// What a step's handler gets.
struct StepCall {
  Session& session;
  Scope& scope;      // `save` sets values here
  const Json& args;  // of the step's shape, with templates filled
  Duration timeout;  // the step's own; one that waits again after nested steps starts it anew
  Deadline deadline;
  bool own_timeout = false;  // it was written beside this step, and is no default

  void run(const Json& steps) const { session.run_steps(steps, scope); }
};

// The command of a map with `run` and, optionally, `env` and `cwd`. It starts in `root`.
Command make_command(const Json& settings, const fs::path& root);

}  // namespace framegate
