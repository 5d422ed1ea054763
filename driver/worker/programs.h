#pragma once

#include <set>

#include "async/child.h"
#include "base/json.h"

namespace framegate {

// Takes the shell from in front of a line that is just one program and its arguments. `written` is
// the value of shape::command() that it was made from. False where the shell is needed.
bool drop_shell(const Json& written, Command& command);

// The executables of services and measured commands. Built or installed, they are not among the
// files that the tree's hash covers.
class Programs {
 public:
  void note(const Json& written, Command command);

  // As `sha256sum` prints them.
  std::string hashes() const;

 private:
  std::set<fs::path> files_;
};

}  // namespace framegate
