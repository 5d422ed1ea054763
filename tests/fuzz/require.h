#pragma once

#include <cstdlib>

namespace framegate {

// A fuzzer reports the input that made it abort.
inline void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

}  // namespace framegate
