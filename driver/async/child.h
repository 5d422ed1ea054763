#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.h"
#include "base/files.h"

namespace framegate {

class Stream;

using Environment = std::map<std::string, std::string>;
Environment current_environment();

// Looks `name` up as a shell would, on the PATH of this process unless one is given.
std::optional<fs::path> find_program(const std::string& name,
                                     const std::optional<std::string>& search_path = {});

struct Command {
  std::vector<std::string> argv;
  fs::path cwd;  // empty for ours
  Environment env = current_environment();
  // The child's number for each of our descriptors that it gets. Of 0, 1 and 2, those not named
  // are /dev/null.
  std::map<int, int> descriptors;
};

struct Exit {
  int code = 0;    // 128 + the signal, where one ended it
  int signal = 0;  // 0 where it exited by itself

  bool ok() const { return code == 0; }
  std::string describe() const;  // "exited with status 2", "was killed by SIGSEGV"
};

// The one owner of a child process, which leads a new session and dies with us. The destructor
// kills its process group and reaps it.
class Child {
 public:
  // Throws Broken if it cannot start.
  explicit Child(const Command& command);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  int pid() const { return pid_; }

  // Nothing if the deadline came first.
  std::optional<Exit> wait(Deadline deadline = Deadline::never());

  // Until no process of its group runs. False if the deadline came first.
  bool wait_for_group(Deadline deadline);

  // To the whole process group.
  void signal(int number) const;

  // SIGTERM to the group, and SIGKILL if the child has not ended by the deadline.
  Exit stop(Deadline deadline);

 private:
  int pid_ = -1;
  std::unique_ptr<Stream> ended_;
};

}  // namespace framegate
