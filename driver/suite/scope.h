#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace framegate {

// The values that `${{ name }}` can read: these, and then those of the scope around.
class Scope {
 public:
  explicit Scope(Json values = Json::object(), const Scope* outer = nullptr);

  // Stands, while a suite is checked, for a value that only the run will know.
  static Json later() { return Json::binary({}); }
  static bool is_later(const Json& value);  // or holds such a value

  void set(const std::string& name, Json value);

  // Follows dots into maps and lists, as in `phone.size`. Null pointer where there is none.
  const Json* find(std::string_view path) const;

  const Json& own_values() const { return values_; }

  // Every path that `find` knows, for suggestions.
  std::vector<std::string> names() const;

 private:
  Json values_;
  const Scope* outer_;
};

}  // namespace framegate
