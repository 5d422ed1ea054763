#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/http.h"
#include "suite/scope.h"
#include "suite/step.h"

// What steps do with text that they get: a command's output, a response, a message, a file.

namespace framegate {

// A view of text, which is parsed as JSON at most once.
class Content {
 public:
  Content(const std::string& text) : text_(text) {}

  std::string_view text() const { return text_; }
  const std::optional<Json>& json() const;

 private:
  std::string_view text_;
  mutable bool parsed_ = false;
  mutable std::optional<Json> json_;
};

// A map of `contains`, `equals`, `matches`, `json` and `lines`. Bare text is `contains`.
Shape text_checks();

// The first of those checks that fails, as the end of a sentence about the text.
std::optional<std::string> failed_check(const Json& checks, const Content& content);

// The whole text as JSON, or else its last line that is a JSON object.
std::optional<Json> json_in(std::string_view text);

// Where one value is: a JSON path, a pattern or a header.
Shape value_source();
std::optional<Json> pick_value(const Json& source, const Content& content, const Headers& headers);

Field save_field();
void declare_saved(const Json& args, Declarations& declared);

// Sets what a step's `save` names. Throws Broken for what `source` does not hold.
void save_values(const Json& args, std::string_view source, const Content& content, Scope& scope,
                 const Headers& headers = {});

}  // namespace framegate
