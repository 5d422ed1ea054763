#pragma once

#include <vector>

#include "suite/shape.h"

// What a suite can say about a page.

namespace framegate {

Shape browser_settings();

// The settings that may also change while a page is open.
std::vector<Field> emulation_fields();
Shape cookies_shape();

const Shape& page_target();  // a map, which a step may add its own fields to
const Shape& page_condition();
const Shape& page_mark();
const Shape& page_route();
std::vector<Field> page_still_fields();

}  // namespace framegate
