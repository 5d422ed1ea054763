#pragma once

#include <string>

#include "suite/shape.h"

namespace framegate {

// What `text` means under a scalar shape. Throws BadInput, with the form that is wanted.
Json parse_scalar(const Shape& shape, const std::string& text);

// A number, a boolean or null where that prints as the same text, so `1.10` and `007` stay text.
Json guess_scalar(const std::string& text);

}  // namespace framegate
