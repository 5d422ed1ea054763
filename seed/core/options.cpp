#include "core/options.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdio>

#include "core/error.h"

namespace switchyard {

Options::Options(std::span<char*> arguments, Values defaults) : values_(std::move(defaults)) {
  for (size_t i = 1; i < arguments.size(); i += 2) {
    const std::string_view flag = arguments[i];
    const auto known = flag.starts_with("--") ? values_.find(flag.substr(2)) : values_.end();
    if (known == values_.end()) {
      throw Error(Fault::invalid, fmt::format("unknown option {}; see --help", flag));
    }
    if (i + 1 == arguments.size()) {
      throw Error(Fault::invalid, fmt::format("{} needs a value", flag));
    }
    known->second = arguments[i + 1];
  }
}

const std::string& Options::required(const std::string& name) const {
  if (text(name).empty()) {
    throw Error(Fault::invalid, fmt::format("--{} is required; see --help", name));
  }
  return text(name);
}

size_t Options::number(const std::string& name, size_t most) const {
  const std::string& digits = required(name);
  const char* end = digits.data() + digits.size();
  size_t value = 0;
  const auto parsed = std::from_chars(digits.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || value > most) {
    throw Error(Fault::invalid, fmt::format("--{} takes a number from 0 to {}", name, most));
  }
  return value;
}

int run_program(std::span<char*> arguments, std::string_view usage, const Options::Values& defaults,
                const std::function<void(const Options&)>& body) {
  try {
    if (arguments.size() == 2 && std::string_view(arguments[1]) == "--help") {
      fmt::print("{}", usage);
    } else {
      body(Options(arguments, defaults));
    }
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", arguments[0], error.what());
    return 1;
  }
}

}  // namespace switchyard
