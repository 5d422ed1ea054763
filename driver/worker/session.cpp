#include "worker/session.h"

#include "base/error.h"
#include "base/text.h"
#include "suite/fill.h"
#include "worker/timeline.h"

namespace framegate {
namespace {

// A failure that already says which step it came from.
class StepFailure : public Error {
 public:
  using Error::Error;
};

// A value from the run that does not fit is no mistake in the suite.
Status status_in_run(const std::exception& failure) {
  return status_of(failure) == Status::bad_input ? Status::broken : status_of(failure);
}

}  // namespace

Session::Session(Workplace workplace, const Assignment& assignment, Observer observer)
    : workplace_(workplace), assignment_(assignment), observer_(std::move(observer)) {}

void Session::run(Scope& scope) {
  const ScenarioPlan& scenario = assignment_.scenario;
  const Abilities& abilities = workplace_.abilities;
  try {
    if (scenario.surface != SurfaceKind::none) {
      const Shape& shape = scenario.surface == SurfaceKind::page ? abilities.language.browser
                                                                 : abilities.language.terminal;
      constexpr Duration time_to_open = 60s;
      surface_ =
          abilities.open_surface(*this, fill(shape, scenario.settings, scope, scenario.surface),
                                 Deadline::after(time_to_open));
    }
    for (const Json& step : scenario.steps) {
      run_step(step, scope);
      ++steps_done_;
    }
    for (const auto& check : last_checks) {
      check();
    }
    if (surface_) {
      surface_->finish();
    }
  } catch (const std::exception& failure) {
    if (const auto screen = surface_ ? surface_->last_screen() : std::nullopt) {
      observe(*screen);
    }
    throw Error(status_in_run(failure), failure.what());
  }
}

void Session::run_steps(const Json& steps, Scope& scope) {
  for (const Json& step : steps) {
    run_step(step, scope);
  }
}

void Session::run_step(const Json& step, Scope& scope) {
  const StepDefinition& definition = *workplace_.abilities.language.find(step.at("step"));
  try {
    const Json args = fill(definition.shape, step.at("args"), scope, assignment_.scenario.surface);
    const Duration timeout = from_ms(step.at("timeout"));
    run_on_timeline(definition, {*this, scope, args, timeout, Deadline::after(timeout),
                                 step.at("own_timeout")});
  } catch (const StepFailure&) {
    throw;
  } catch (const std::exception& failure) {
    throw StepFailure(status_in_run(failure), fmt::format("{}: {}: {}", plain_text(step.at("at")),
                                                          definition.name, failure.what()));
  }
}

Surface& Session::surface() const {
  if (!surface_) {
    throw Broken("this step needs a browser or a terminal");
  }
  return *surface_;
}

Command make_command(const Json& settings, const fs::path& root) {
  Command command{.argv = command_line(settings.at("run")),
                  .cwd = settings.contains("cwd") ? root / plain_text(settings.at("cwd")) : root};
  command.env["PWD"] = command.cwd.lexically_normal();
  const Json variables = settings.value("env", Json::object());
  for (const auto& [name, value] : variables.items()) {
    command.env[name] = plain_text(value);
  }
  return command;
}

}  // namespace framegate
