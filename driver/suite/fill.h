#pragma once

#include "suite/scope.h"
#include "suite/shape.h"

namespace framegate {

// Turns what the suite wrote into what a handler gets: templates filled, scalars typed, checks
// run. Nested steps are left for when they run. Throws BadInput.
class Filling {
 public:
  Filling(const Scope& scope, SurfaceKind surface) : scope_(scope), surface_(surface) {}

  Json fill(const Shape& shape, const Json& written);

  // Whether some value is known only later. Its scalar was left as written, and went unchecked.
  bool incomplete() const { return deferred_ > 0; }

 private:
  Json fill_scalar(const Shape& shape, const std::string& text);

  const Scope& scope_;
  SurfaceKind surface_;
  int deferred_ = 0;
};

Json fill(const Shape& shape, const Json& written, const Scope& scope,
          SurfaceKind surface = SurfaceKind::none);

// Adds vars to a scope in order, so that each can read those before it.
void define_values(const Json& written, Scope& scope);

}  // namespace framegate
