#include "browser/rewrite.h"

#include <regex>
#include <span>

#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

// Under `**`, only keys that exist are set: it would otherwise add one to every object.
void set_path(Json& value, std::span<const std::string> path, const Json& wanted, bool may_add) {
  if (path.empty()) {
    value = wanted;
    return;
  }
  const std::string& key = path.front();
  if (!value.is_structured()) {
    return;
  }
  if (key == "*" || key == "**") {
    for (Json& part : value) {
      set_path(part, key == "*" ? path.subspan(1) : path, wanted, may_add && key == "*");
    }
    if (key == "**") {
      set_path(value, path.subspan(1), wanted, false);
    }
  } else if (find_path(value, key) != nullptr) {
    set_path(value.is_array() ? value[std::stoul(key)] : value[key], path.subspan(1), wanted,
             may_add);
  } else if (may_add && value.is_object() && path.size() == 1) {
    value[key] = wanted;
  }
}

}  // namespace

std::string rewrite(std::string text, const Json& route) {
  if (route.contains("patch") && Json::accept(text)) {
    Json value = parse_json(text, "a response");
    for (const auto& [path, wanted] : route.at("patch").items()) {
      set_path(value, split(path, '.'), wanted, true);
    }
    text = to_text(value);
  }
  const Json replacements = route.value("replace", Json::object());
  for (const auto& [pattern, replacement] : replacements.items()) {
    try {
      // The matcher that does not recurse, since a body can be long.
      const std::regex compiled(pattern,
                                std::regex::ECMAScript | std::regex_constants::__polynomial);
      text = std::regex_replace(text, compiled, plain_text(replacement));
    } catch (const std::regex_error& error) {
      throw BadInput("'{}' is not a regular expression: {}", pattern, error.what());
    }
  }
  return text;
}

}  // namespace framegate
