#include "base/json.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace framegate {

namespace {

template <typename Parsed>
Json parse(std::string_view text, std::string_view source) {
  // Copying and printing a value recurse, so depth must be bounded where values come in.
  constexpr int max_depth = 500;
  int depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (in_string) {
      at += c == '\\' ? 1 : 0;
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > max_depth) {
      throw BadInput("{} nests more than {} levels deep", source, max_depth);
    }
  }
  try {
    return Parsed::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw BadInput("{} is not valid JSON: {}", source, shorten(what.substr(what.find("] ") + 2)));
  }
}

}  // namespace

Json parse_json(std::string_view text, std::string_view source) {
  return parse<Json>(text, source);
}

Json parse_large_json(std::string_view text, std::string_view source) {
  return parse<nlohmann::json>(text, source);
}

std::string to_text(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string plain_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : to_text(value);
}

const Json* find_path(const Json& value, std::string_view path) {
  if (path.empty()) {
    return &value;
  }
  const Json* at = &value;
  for (const std::string& key : split(path, '.')) {
    size_t index = 0;
    const char* key_end = key.data() + key.size();
    if (at->is_object() && at->contains(key)) {
      at = &at->at(key);
    } else if (at->is_array() && std::from_chars(key.data(), key_end, index).ptr == key_end &&
               index < at->size()) {
      at = &at->at(index);
    } else {
      return nullptr;
    }
  }
  return at;
}

bool json_matches(const Json& value, const Json& pattern) {
  if (pattern.is_array()) {
    return value.is_array() &&
           std::equal(value.begin(), value.end(), pattern.begin(), pattern.end(), json_matches);
  }
  if (!pattern.is_object()) {
    return value == pattern;
  }
  for (const auto& [key, wanted] : pattern.items()) {
    if (!value.contains(key) || !json_matches(value.at(key), wanted)) {
      return false;
    }
  }
  return value.is_object();
}

}  // namespace framegate
