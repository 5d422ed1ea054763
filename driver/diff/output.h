#pragma once

#include "diff/diff.h"

namespace framegate {

// Each ends in a newline.
std::string diff_text(const FileDiff& file);
std::string diff_text(const std::vector<FileDiff>& files);
std::string diff_json(const FileDiff& file);
std::string diff_json(const std::vector<FileDiff>& files);

}  // namespace framegate
