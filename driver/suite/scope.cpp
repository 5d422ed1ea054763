#include "suite/scope.h"

#include <algorithm>

namespace framegate {

Scope::Scope(Json values, const Scope* outer) : values_(std::move(values)), outer_(outer) {}

bool Scope::is_later(const Json& value) {
  return value.is_binary() ||
         (value.is_structured() && std::any_of(value.begin(), value.end(), is_later));
}

void Scope::set(const std::string& name, Json value) {
  values_[name] = std::move(value);
}

const Json* Scope::find(std::string_view path) const {
  if (!values_.contains(path.substr(0, path.find('.')))) {
    return outer_ != nullptr ? outer_->find(path) : nullptr;
  }
  // What a later value will hold is not known either.
  for (size_t dot = 0; (dot = path.find('.', dot + 1)) != std::string_view::npos;) {
    const Json* holder = find_path(values_, path.substr(0, dot));
    if (holder != nullptr && holder->is_binary()) {
      return holder;
    }
  }
  return find_path(values_, path);
}

std::vector<std::string> Scope::names() const {
  std::vector<std::string> all = outer_ != nullptr ? outer_->names() : std::vector<std::string>();
  for (const auto& [name, value] : values_.items()) {
    all.push_back(name);
    for (auto part = value.begin(); value.is_object() && part != value.end(); ++part) {
      all.push_back(name + "." + part.key());
    }
  }
  return all;
}

}  // namespace framegate
