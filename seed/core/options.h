#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace switchyard {

/// A command line of `--name value` pairs.
class Options {
 public:
  using Values = std::map<std::string, std::string, std::less<>>;

  /// Only the names in `defaults` are accepted.
  Options(std::span<char*> arguments, Values defaults);

  [[nodiscard]] const std::string& text(const std::string& name) const { return values_.at(name); }
  [[nodiscard]] const std::string& required(const std::string& name) const;
  [[nodiscard]] size_t number(const std::string& name, size_t most) const;

 private:
  Values values_;
};

/// Runs `body` as a program: prints `usage` for --help, and turns an exception into status 1.
int run_program(std::span<char*> arguments, std::string_view usage, const Options::Values& defaults,
                const std::function<void(const Options&)>& body);

}  // namespace switchyard
