#include "base/keys.h"

#include <map>

#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

const std::map<std::string, int>& named_keys() {
  static const std::map<std::string, int> keys = [] {
    std::map<std::string, int> codes = {
        {"Backspace", 8}, {"Tab", 9},        {"Enter", 13},   {"Shift", 16},      {"Control", 17},
        {"Alt", 18},      {"Escape", 27},    {"PageUp", 33},  {"PageDown", 34},   {"End", 35},
        {"Home", 36},     {"ArrowLeft", 37}, {"ArrowUp", 38}, {"ArrowRight", 39}, {"ArrowDown", 40},
        {"Insert", 45},   {"Delete", 46},    {"Meta", 91},    {"ContextMenu", 93}};
    for (int number = 1; number <= 12; ++number) {
      codes[fmt::format("F{}", number)] = 111 + number;
    }
    return codes;
  }();
  return keys;
}

std::string key_suggestion(const std::string& typed) {
  static const std::map<std::string, std::string> other_names = {
      {"esc", "Escape"}, {"ctrl", "Control"},   {"return", "Enter"},    {"cmd", "Meta"},
      {"up", "ArrowUp"}, {"down", "ArrowDown"}, {"left", "ArrowLeft"},  {"del", "Delete"},
      {"option", "Alt"}, {"space", "Space"},    {"right", "ArrowRight"}};
  std::vector<std::string> names;
  for (const auto& [name, code] : named_keys()) {
    names.push_back(name);
  }
  const auto other = other_names.find(lower_case(typed));
  return other == other_names.end() ? suggestion(typed, names)
                                    : suggestion(other->second, {other->second});
}

}  // namespace

Key parse_key(std::string_view text) {
  Key key;
  const std::map<std::string, bool*> modifiers = {
      {"Control", &key.control}, {"Alt", &key.alt}, {"Shift", &key.shift}, {"Meta", &key.meta}};
  for (size_t plus = 0; (plus = text.find('+', 1)) != std::string_view::npos;) {
    const std::string name(text.substr(0, plus));
    if (!modifiers.contains(name)) {
      throw BadInput("'{}' is not Control, Alt, Shift or Meta.{}", name, key_suggestion(name));
    }
    *modifiers.at(name) = true;
    text.remove_prefix(plus + 1);
  }
  key.name = text == "Space" ? " " : text;
  if (named_keys().contains(key.name)) {
    key.code = named_keys().at(key.name);
  } else if (characters(key.name).size() != 1) {
    throw BadInput("'{}' is not a key; `type` enters text.{}", key.name, key_suggestion(key.name));
  }
  return key;
}

}  // namespace framegate
