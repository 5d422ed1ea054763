#include "suite/fill.h"

#include "base/error.h"
#include "suite/scalar.h"
#include "suite/template.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;

Shape::Form form_of(const Json& written) {
  if (written.is_object()) {
    return Shape::Form::map;
  }
  return written.is_array() ? Shape::Form::list : Shape::Form::scalar;
}

// Where a part of a value is known only later, just that part is.
Json fill_value(const Json& written, const Scope& scope) {
  if (written.is_structured()) {
    Json filled = written;
    for (Json& part : filled) {
      part = fill_value(part, scope);
    }
    return filled;
  }
  Filling filling(scope, SurfaceKind::none);
  const Json filled = filling.fill(shape::any(), written);
  return filling.incomplete() ? Scope::later() : filled;
}

// About the bytes that it takes in memory.
size_t weight(const Json& value) {
  size_t bytes = 64 + (value.is_string() ? value.get_ref<const std::string&>().size() : 0);
  for (auto part = value.begin(); value.is_structured() && part != value.end(); ++part) {
    bytes += weight(*part);
  }
  return bytes;
}

}  // namespace

Json Filling::fill_scalar(const Shape& shape, const std::string& text) {
  const std::optional<std::string> filled = fill_text(text, shape.kind, scope_);
  if (!filled) {
    ++deferred_;
    return text;
  }
  const std::optional<std::string> name = sole_template(text);
  return shape.kind == Kind::any && name ? value_of(*name, scope_) : parse_scalar(shape, *filled);
}

Json Filling::fill(const Shape& shape, const Json& written) {
  const Shape& outer = shape.on(surface_);
  const Shape& chosen = shape.for_form(form_of(written), surface_);
  const int deferred_before = deferred_;
  Json filled = written;
  if (written.is_string()) {
    filled = fill_scalar(chosen, written);
  } else if (chosen.kind == Kind::map) {
    for (auto part = filled.begin(); part != filled.end(); ++part) {
      if (const Field* field = chosen.field(part.key())) {
        *part = fill(field->shape, *part);
      }
    }
  } else if (chosen.kind == Kind::dict) {
    filled.clear();
    for (const auto& [key, part] : written.items()) {
      const std::string name = fill_scalar(shape::text(), key);
      if (filled.contains(name)) {
        throw BadInput("two keys here come out as '{}'", name);
      }
      filled[name] = fill(chosen.items.front(), part);
    }
  } else if (written.is_structured() && chosen.kind != Kind::steps) {
    for (Json& part : filled) {
      part = fill(chosen.kind == Kind::any ? chosen : chosen.items.front(), part);
    }
  }
  // A map's check is mostly about which keys it has, and those are known already.
  const auto run_check = [&](const Shape& owner) {
    try {
      if (owner.check && (deferred_ == deferred_before || written.is_object())) {
        owner.check(filled);
      }
    } catch (const Json::type_error&) {
      if (deferred_ == deferred_before) {
        throw;
      }
    }
  };
  run_check(chosen);
  if (&outer != &chosen) {
    run_check(outer);
  }
  return filled;
}

Json fill(const Shape& shape, const Json& written, const Scope& scope, SurfaceKind surface) {
  return Filling(scope, surface).fill(shape, written);
}

void define_values(const Json& written, Scope& scope) {
  for (const auto& [name, value] : written.items()) {
    Json filled = fill_value(value, scope);
    // Vars that each hold the last one twice would otherwise fill the memory.
    if (constexpr size_t most = size_t{16} << 20U;
        filled.is_structured() && weight(filled) > most) {
      throw BadInput("'{}' grows past the limit of {} MiB", name, most >> 20U);
    }
    scope.set(name, std::move(filled));
  }
}

}  // namespace framegate
