#include "steps/checks.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "steps/pattern.h"

namespace framegate {

using namespace shape;

const std::optional<Json>& Content::json() const {
  if (!std::exchange(parsed_, true)) {
    json_ = json_in(text_);
  }
  return json_;
}

namespace {

// A `*` in the path gives a list: the rest of the path, in each item.
std::optional<Json> gather(const Json& value, std::string_view path) {
  const size_t star = ("." + std::string(path) + ".").find(".*.");
  if (star == std::string::npos) {
    const Json* found = find_path(value, path);
    return found == nullptr ? std::nullopt : std::optional(*found);
  }
  const Json* items = find_path(value, path.substr(0, std::max<size_t>(star, 1) - 1));
  if (items == nullptr || !items->is_structured()) {
    return std::nullopt;
  }
  Json list = Json::array();
  for (const Json& item : *items) {
    std::optional<Json> part = gather(item, path.substr(std::min(star + 2, path.size())));
    if (!part) {
      return std::nullopt;
    }
    list.push_back(std::move(*part));
  }
  return list;
}

}  // namespace

std::optional<Json> pick_value(const Json& source, const Content& content, const Headers& headers) {
  const std::string_view text = content.text();
  if (source.contains("header")) {
    const auto found = headers.find(lower_case(plain_text(source.at("header"))));
    return found == headers.end() ? std::nullopt : std::optional<Json>(found->second);
  }
  if (source.contains("matches")) {
    const auto match = Pattern::of(source.at("matches")).find(text);
    return match ? std::optional<Json>(match->value) : std::nullopt;
  }
  if (source.at("json") == ".") {
    return Json(trim(text));
  }
  const std::optional<Json>& json = content.json();
  return json ? gather(*json, plain_text(source.at("json"))) : std::nullopt;
}

Shape text_checks() {
  return map({
                 {"contains", list(text()), "It has each of these in it"},
                 {"equals", text(), "It is this, but for white space at its ends"},
                 {"matches", Pattern::shape(), "Part of it matches this"},
                 {"json", any(), "It is JSON that holds this; objects may have more keys"},
                 {"lines", at_least(0), "It has this many lines"},
             })
      .shorthand("contains");
}

std::optional<std::string> failed_check(const Json& checks, const Content& content) {
  const std::string_view text = content.text();
  for (const Json& part : checks.value("contains", Json::array())) {
    if (text.find(part.get_ref<const std::string&>()) == std::string_view::npos) {
      return "does not contain " + shorten(to_text(part));
    }
  }
  if (checks.contains("equals") && trim(text) != trim(plain_text(checks.at("equals")))) {
    return "is not " + shorten(to_text(checks.at("equals")));
  }
  if (checks.contains("matches") && !Pattern::of(checks.at("matches")).find(text)) {
    return "does not match " + plain_text(checks.at("matches"));
  }
  if (checks.contains("json")) {
    const std::optional<Json>& json = content.json();
    if (!json || !json_matches(*json, checks.at("json"))) {
      return json ? "does not hold " + shorten(to_text(checks.at("json"))) : "is not JSON";
    }
  }
  if (checks.contains("lines")) {
    const auto lines =
        std::ranges::count(text, '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
    if (lines != checks.at("lines")) {
      return fmt::format("has {} lines, not {}", lines, to_text(checks.at("lines")));
    }
  }
  return std::nullopt;
}

std::optional<Json> json_in(std::string_view text) {
  if (Json::accept(text)) {
    return parse_large_json(text, "the text");
  }
  while (!text.empty()) {
    const size_t start = text.rfind('\n') + 1;
    const std::string_view line = trim(text.substr(start));
    if (line.starts_with('{') && Json::accept(line)) {
      return parse_large_json(line, "the text");
    }
    text = text.substr(0, std::max<size_t>(start, 1) - 1);
  }
  return std::nullopt;
}

Shape value_source() {
  return map({{"json", text(),
               "A path such as `items.0.id`; `items.*.id` gives a list, and `.` the whole text"},
              {"matches", Pattern::shape(), "The first group of this, or its whole match"},
              {"header", text(), "A header of the response"}})
      .shorthand("json")
      .checked(one_of({"json", "matches", "header"}));
}

Field save_field() {
  return {"save", dict(value_source()), "Names for later steps to read, and where each value is"};
}

void declare_saved(const Json& args, Declarations& declared) {
  const Json saves = args.value("save", Json::object());
  for (const auto& [name, source] : saves.items()) {
    declared.saved.push_back(name);
  }
}

void save_values(const Json& args, std::string_view source, const Content& content, Scope& scope,
                 const Headers& headers) {
  const Json saves = args.value("save", Json::object());
  for (const auto& [name, where] : saves.items()) {
    std::optional<Json> value = pick_value(where, content, headers);
    if (!value) {
      throw Broken("cannot save '{}': {} has no {}. It is: {}", name, source,
                   to_text(where.front()), shorten(trim(content.text()), 400));
    }
    scope.set(name, std::move(*value));
  }
}

}  // namespace framegate
