#pragma once

#include <optional>
#include <string>

#include "base/files.h"

namespace framegate {

// The browser that `chosen` names, or else the headless shell, Chromium or Chrome. A distribution's
// shell wrapper gives way to the program behind it: wrappers are slow and add flags of their own.
// Throws BadInput if `chosen` is no program.
std::optional<fs::path> find_chromium(const std::string& chosen);

inline constexpr const char* no_chromium =
    "no Chromium was found (a snap cannot run in a fence). Install it, on Debian with `apt-get "
    "install chromium-headless-shell`, or pass --chromium PATH";

}  // namespace framegate
