#pragma once

#include <map>
#include <string>

#include "plan/plan.h"
#include "suite/step.h"

namespace framegate {

struct LoadOptions {
  std::map<std::string, std::string> vars;  // from --var; a name that the suite lacks is an error
  bool smoke = false;                       // use each scenario's `smoke` vars
  bool built = false;  // `build` has run, so a missing sitemap or Storybook index is an error
};

// Throws BadInput with every mistake in the suite, each with its file, line and a caret.
Plan load_suite(const fs::path& file, const Language& language, const LoadOptions& options);

// JSON Schema of the suite file, for editors.
Json suite_schema(const Language& language);

// Every key and step with its fields and defaults, as Markdown.
std::string suite_reference(const Language& language);

}  // namespace framegate
