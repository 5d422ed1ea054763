#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framegate {

// docker/fonts.conf, which every fence uses.
std::string_view font_configuration();

struct FontSet {
  std::string fingerprint;           // changes when a pinned font is missing or of another release
  std::vector<std::string> missing;  // file names
};

// The pinned fonts as this machine, or this fence, has them.
FontSet installed_fonts();

}  // namespace framegate
