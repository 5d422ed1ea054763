#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "base/error.h"
#include "suite/suite.h"

// Suites in a language of a few steps, so that these tests need no browser or terminal code.

namespace framegate {

using Files = std::map<std::string, std::string>;

// Loads `text` as framegate.yaml, beside some more files. Messages name them without a folder.
Plan load(const std::string& text, const Files& more = {}, const LoadOptions& options = {});

// The whole message of the BadInput that loading throws, or "".
std::string mistakes_of(const std::string& text, const Files& more = {},
                        const LoadOptions& options = {});

// A suite of one browser scenario. Its first step is on line 5.
std::string with_steps(const std::string& steps);

std::vector<std::string> scenario_names(const Plan& plan);
std::vector<std::string> still_names(const Plan& plan);

const Language& small_language();

}  // namespace framegate
