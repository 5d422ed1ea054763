#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "suite/scope.h"
#include "suite/shape.h"

namespace framegate {

// The name in text that is one `${{ name }}` and nothing else.
std::optional<std::string> sole_template(std::string_view text);

// The value of a name. Throws BadInput, with the nearest name, where there is none.
const Json& value_of(const std::string& name, const Scope& scope);

// Puts each value in, quoted for `kind` so that it stays one piece of text. `$${{` is a literal
// `${{`. Nothing where a value is known only later. Throws BadInput.
std::optional<std::string> fill_text(std::string_view text, Shape::Kind kind, const Scope& scope);

// `value` with its strings written so that filling gives them back unchanged.
Json escape_templates(const Json& value);

}  // namespace framegate
