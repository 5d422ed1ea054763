#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/http.h"
#include "suite/scope.h"
#include "suite/step.h"

// What steps do with text that they get: a command's output, a response, a message, a file.

namespace framegate {

// A map of `contains`, `equals`, `matches`, `json` and `lines`. Bare text is `contains`.
Shape text_checks();

// The first of those checks that fails, as the end of a sentence about the text.
std::optional<std::string> failed_check(const Json& checks, std::string_view text);

// The whole text as JSON, or else its last line that is a JSON object.
std::optional<Json> json_in(std::string_view text);

Field save_field();
void declare_saved(const Json& args, Declarations& declared);

// Sets what a step's `save` names. Throws Broken for what `source` does not hold.
void save_values(const Json& args, std::string_view source, std::string_view text, Scope& scope,
                 const Headers& headers = {});

}  // namespace framegate
