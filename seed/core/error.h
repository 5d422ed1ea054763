#pragma once

#include <stdexcept>
#include <string>

namespace switchyard {

/// The values are the HTTP statuses that the API answers with.
enum class Fault {
  invalid = 400,
  not_found = 404,
  conflict = 409,
  internal = 500,
  unavailable = 503
};

/// A failure whose message is fit to show to the user.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace switchyard
