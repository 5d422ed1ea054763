#include "fence/fence.h"

#include <algorithm>
#include <csignal>

#include "async/output.h"
#include "base/error.h"
#include "base/text.h"
#include "fence/keeper_link.h"
#include "fence/launch.h"
#include "fence/processes.h"

namespace framegate {
namespace {

// In the order of FenceKind.
const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names = {"auto", "bubblewrap", "docker", "podman", "none"};
  return names;
}

Launch launch_of(FenceKind kind, const FenceRequest& request, const fs::path& scratch) {
  switch (kind) {
    case FenceKind::none:
      return bare_launch(request, scratch);
    case FenceKind::bubblewrap:
      return bubblewrap_launch(request, scratch);
    default:
      return engine_launch(kind, request, scratch);
  }
}

}  // namespace

FenceKind parse_fence_kind(std::string_view name) {
  const auto found = std::ranges::find(kind_names(), name);
  if (found == kind_names().end()) {
    throw BadInput("--fence takes {}, not '{}'.{}", join(kind_names(), ", "), name,
                   suggestion(name, kind_names()));
  }
  return static_cast<FenceKind>(found - kind_names().begin());
}

std::string name_of(FenceKind kind) {
  return kind_names().at(static_cast<size_t>(kind));
}

struct Fence::State {
  FenceKind kind;
  bool host_network;
  Launch launch;
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  Output errors = Output();
  bool paused = false;
  std::vector<int> frozen;
  std::optional<KeeperLink> keeper;

  void tell_engine(const std::string& verb) const {
    const Finished done =
        run_command({.argv = {name_of(kind), verb, launch.container}}, Deadline::after(60s));
    if (!done.exit.ok()) {
      throw Broken("`{} {}` failed{}", name_of(kind), verb, excerpt(done.err));
    }
  }
};

Fence::Fence(const FenceRequest& request)
    : state_(
          new State{.kind = choose_fence(request), .host_network = request.settings.host_network}) {
  State& state = *state_;
  KeeperLink& keeper =
      state.keeper.emplace(Command{.cwd = request.root,
                                   .descriptors = {{0, state.input.read_end.get()},
                                                   {1, state.output.write_end.get()},
                                                   {2, state.errors.descriptor()}}});
  state.input.read_end = Descriptor();
  state.output.write_end = Descriptor();

  state.launch = launch_of(state.kind, request, keeper.scratch());
  KeeperOrders orders{.command = state.launch.argv, .env = state.launch.env};
  if (state.launch.container.empty()) {
    orders.limits = {request.settings.memory, request.settings.processes};
  } else {
    orders.cleanup = {name_of(state.kind), "rm", "--force", state.launch.container};
    if (state.kind == FenceKind::podman) {
      orders.cleanup.emplace_back("--time=0");
    }
  }
  keeper.give(orders);
}

Fence::~Fence() = default;

Descriptor Fence::take_incoming() {
  return std::move(state_->output.read_end);
}

Descriptor Fence::take_outgoing() {
  return std::move(state_->input.write_end);
}

FenceKind Fence::kind() const {
  return state_->kind;
}

const std::string& Fence::work() const {
  return state_->launch.work;
}

const std::string& Fence::chromium() const {
  return state_->launch.chromium;
}

std::string Fence::log() {
  return state_->errors.text();
}

std::string Fence::why_ended() {
  std::optional<Exit> exit = state_->keeper->process().wait(Deadline::after(10s));
  const std::string text = log();
  if (const size_t mark = text.rfind(keeper_mark); mark != std::string::npos) {
    return std::string(trim(text.substr(mark + keeper_mark.size())));
  }
  if (!exit) {
    return "the worker stopped answering" + excerpt(text);
  }
  // The keeper, bubblewrap and the engines all pass a signal on as a shell does.
  if (exit->code > 128) {
    exit->signal = exit->code - 128;
  }
  return fmt::format("the worker {}{}", exit->describe(), excerpt(text));
}

void Fence::pause() {
  if (std::exchange(state_->paused, true)) {
    return;
  }
  if (state_->launch.container.empty()) {
    state_->frozen = freeze(state_->keeper->process().pid());
  } else {
    state_->tell_engine("pause");
  }
}

void Fence::resume() {
  if (!std::exchange(state_->paused, false)) {
    return;
  }
  if (state_->launch.container.empty()) {
    thaw(state_->frozen);
  } else {
    state_->tell_engine("unpause");
  }
}

std::string Fence::hint(std::string_view message) const {
  if (state_->kind == FenceKind::none) {
    return "";
  }
  if (mentions(message, {"read-only file system", "erofs"})) {
    return "\nThe checkout is read-only in the fence. Write under ${{ work }}, or list the folder "
           "in the suite, as in `fence: { writable: [.next] }`";
  }
  if (!state_->host_network &&
      mentions(message, {"network is unreachable", "enetunreach", "enotfound", "eai_again",
                         "name resolution", "resolve host", "err_name_not_resolved",
                         "err_internet_disconnected", "err_address_unreachable", "econnrefused",
                         "connection refused", "err_connection_refused", "couldn't connect",
                         "could not connect"})) {
    return "\nThe fence has a network of its own. To reach a server that runs outside it, on this "
           "machine or another, set `fence: { network: host }` in the suite";
  }
  return "";
}

}  // namespace framegate
