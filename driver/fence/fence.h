#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.h"
#include "plan/plan.h"

namespace framegate {

enum class FenceKind { automatic, bubblewrap, docker, podman, none };

// By the names of `--fence`. Throws BadInput.
FenceKind parse_fence_kind(std::string_view name);
std::string name_of(FenceKind kind);

struct FenceRequest {
  FenceKind kind = FenceKind::automatic;
  FenceSettings settings;
  fs::path root;         // the suite's folder in the tree under test
  fs::path suite;        // the same in the head tree
  std::string chromium;  // `--chromium`; empty to look for one
  bool needs_chromium = true;
  std::vector<std::string> command;  // runs in place of the worker
};

// A worker in its container. `root` and `suite` have the same paths inside as outside. All that it
// started ends with this object, or with this process, however that dies.
class Fence {
 public:
  // Throws BadInput for a wrong setting, and Broken where this machine lacks what it takes.
  explicit Fence(const FenceRequest& request);
  ~Fence();
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;

  // Our ends of the worker's standard streams. Take each once.
  Descriptor take_incoming();
  Descriptor take_outgoing();

  FenceKind kind() const;  // never `automatic`

  // Paths inside. `work` starts empty; `chromium` is empty where none was needed or found.
  const std::string& work() const;
  const std::string& chromium() const;

  // What the worker has written to its standard error so far.
  std::string log();

  // Call once the worker's output has ended. Names the limit that was passed, or else gives the
  // worker's exit status and the ends of its log.
  std::string why_ended();

  // Freezes every process inside, so that an idle arm takes no time from the one being measured.
  // Both may be called twice in a row.
  void pause();
  void resume();

  // Where a failure's message reads as if the fence caused it, a line break and the setting that
  // lifts the restriction. Otherwise nothing.
  std::string hint(std::string_view message) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framegate
