#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace framegate {

// Keeps keys in the order written, so that files diff well and reports follow the suite.
// Adding a key may move an object's other values: hold no reference across that.
using Json = nlohmann::ordered_json;

// Throws BadInput, which names `source` and the place of the mistake.
Json parse_json(std::string_view text, std::string_view source);

// The same, with keys sorted. Keeping their order costs time by the square of an object's keys.
Json parse_large_json(std::string_view text, std::string_view source);

// One line, or indented. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& value, int indent = -1);

// A string as it is; anything else as JSON.
std::string plain_text(const Json& value);

// Follows a dotted path such as `data.items.0.id`. Null pointer where it leads nowhere.
const Json* find_path(const Json& value, std::string_view path);

// Whether `value` has all that `pattern` has. Objects may have more keys; the rest must be equal.
bool json_matches(const Json& value, const Json& pattern);

}  // namespace framegate

// Nothing is null. The library does this by itself from 3.12 on.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(framegate::Json& json, const std::optional<T>& value) {
    json = value ? framegate::Json(*value) : framegate::Json();
  }
  static void from_json(const framegate::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional<T>(json.get<T>());
  }
};

// Declares to_json and from_json for a struct's listed members. A missing key is an error.
#define FRAMEGATE_JSON(Type, ...)                                                          \
  inline void to_json(::framegate::Json& nlohmann_json_j, const Type& nlohmann_json_t) {   \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))               \
  }                                                                                        \
  inline void from_json(const ::framegate::Json& nlohmann_json_j, Type& nlohmann_json_t) { \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__))             \
  }
