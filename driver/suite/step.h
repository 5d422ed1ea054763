#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plan/plan.h"
#include "suite/shape.h"

namespace framegate {

struct StepCall;

// What a step adds to its scenario, found before the run. A `declare` function fills it in, and
// throws BadInput for a mistake.
struct Declarations {
  // Given.
  SurfaceKind surface = SurfaceKind::none;
  std::vector<std::string> services;

  std::vector<StillPlan> stills;
  std::vector<MetricPlan> metrics;
  std::vector<std::string> saved;  // values that later steps may read
  std::vector<std::string> logins;
};

// A step, defined once. The parser, the JSON Schema and the step reference come from these.
struct StepDefinition {
  enum class Needs { nothing, surface, page, terminal };
  enum class Role {
    other,
    input,        // it ends before the app has answered
    observation,  // it gives a capture or samples
  };

  std::string name;
  std::string help;
  Needs needs = Needs::nothing;
  Shape shape;
  std::function<void(const StepCall&)> run;
  // Sees the step's value with vars and matrix values filled in. A scalar that needs a value
  // from the run is left as the string that was written.
  std::function<void(const Json& args, Declarations&)> declare;
  std::vector<std::string> locals;  // values that its nested steps may read
  Role role = Role::other;
  bool is_slow = false;  // has the longer default timeout, even beside a page or a terminal
};

inline StepDefinition as_input(StepDefinition step) {
  step.role = StepDefinition::Role::input;
  return step;
}

// All that a suite can say, from the folders that give it meaning.
struct Language {
  std::vector<StepDefinition> steps;
  Shape browser;
  Shape terminal;
  Shape service;

  const StepDefinition* find(const std::string& name) const;
};

}  // namespace framegate
