#pragma once

#include "suite/step.h"

// The shapes of a suite file around its steps.

namespace framegate {

Shape suite_shape(const Language& language);
Shape scenario_shape(const Language& language);

// In a matrix, in place of a list: a file that holds the values.
Shape matrix_source_shape();

}  // namespace framegate
