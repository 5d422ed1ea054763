#pragma once

#include <map>
#include <optional>
#include <set>

#include "suite/document.h"
#include "suite/scope.h"
#include "suite/step.h"

namespace framegate {

// What every part of one suite is read with.
struct SuiteContext {
  const Language& language;
  Mistakes mistakes;
  std::vector<std::string> services;
  NodePtr flows;
  NodePtr still_defaults;
  std::optional<double> timeout_ms;
  std::set<std::string> used_flows;
  size_t values_read = 0;
};

// Checks nodes against shapes, and gives JSON with shorthands and defaults written out and
// templates left in. A mistake is recorded and reading goes on.
class Reader {
 public:
  Reader(SuiteContext& suite, Scope& scope, SurfaceKind surface = SurfaceKind::none);

  Json read(const Shape& shape, const NodePtr& node);

  // With templates filled, for what must be known before the run. Null after a mistake.
  Json read_now(const Shape& shape, const NodePtr& node);

  // Reads a map of vars, and defines each in the scope.
  Json read_values(const NodePtr& node);

  // From here on, a name that is not known is taken to come from elsewhere.
  void accept_unknown_names() { accept_unknown_names_ = true; }

  // What the steps that were read declared.
  std::vector<std::pair<Place, StillPlan>> stills;
  std::vector<std::pair<Place, MetricPlan>> metrics;
  std::vector<std::string> saved;
  std::vector<std::string> logins;

 private:
  Json read_form(const Shape& shape, const NodePtr& node);
  Json read_scalar(const Shape& shape, const Node& node);
  Json read_map(const Shape& shape, const NodePtr& node);
  NodePtr spread(const NodePtr& node) const;

  Json read_steps(const NodePtr& node);
  Json read_step(const NodePtr& node);
  Json read_flow(const Json& use, const NodePtr& node);
  const Node::Entry* find_action(const Node& step);
  void declare(const StepDefinition& definition, const Json& args, const Place& place);

  SuiteContext& suite_;
  Scope& own_scope_;  // where saved values go
  Scope* scope_;
  SurfaceKind surface_;
  std::optional<double> timeout_ms_;
  std::vector<std::string> open_flows_;
  bool accept_unknown_names_ = false;
};

// `node` as a map of `shape`, over the entries of `defaults`. Lists in both are joined.
NodePtr with_defaults(const Shape& shape, const NodePtr& node, const NodePtr& defaults);

}  // namespace framegate
