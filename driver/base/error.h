#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace framegate {

// The exit statuses. Where several apply, the highest wins.
enum class Status { pass = 0, regression = 1, bad_input = 2, broken = 3 };

// Every failure that a user may see. The message names the cause, and then what to do next.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : runtime_error(message), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

template <Status status_of_kind>
class ErrorOf : public Error {
 public:
  template <typename... Args>
  explicit ErrorOf(fmt::format_string<Args...> format, Args&&... args)
      : Error(status_of_kind, fmt::format(format, std::forward<Args>(args)...)) {}
};

using Regression = ErrorOf<Status::regression>;  // the app is not as the suite expects
using BadInput = ErrorOf<Status::bad_input>;     // a wrong call, suite or input file
using Broken = ErrorOf<Status::broken>;          // the run could not do its work

// A failure that we did not foresee breaks the run.
inline Status status_of(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  return error != nullptr ? error->status() : Status::broken;
}

}  // namespace framegate
