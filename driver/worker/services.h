#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "async/child.h"
#include "base/listeners.h"
#include "client/heard.h"
#include "plan/protocol.h"
#include "suite/scope.h"
#include "suite/shape.h"
#include "worker/programs.h"

namespace framegate {

Shape service_shape();

struct StartOptions {
  std::optional<Duration> timeout;  // in place of that of `ready`
  bool measured = false;
};

// The programs under test. One that ends without being asked to breaks the run.
class Services {
 public:
  using StepRunner = std::function<void(const Json& steps)>;

  // Gives each service a port, and defines its values in `scope`, which must outlive this.
  Services(const Start& start, Scope& scope, std::function<void()> on_death);
  ~Services();
  Services(const Services&) = delete;
  Services& operator=(const Services&) = delete;

  // Side by side, each after those that it needs and its `before` steps.
  void start_all(const StepRunner& run_steps);

  // Returns when it is ready. Throws Broken, with the ends of its log.
  void start(const std::string& name, const StartOptions& options = {});

  // Signals its process group and waits. What it has detached lives on.
  void stop(const std::string& name, Deadline deadline);

  // Last started, first stopped.
  void stop_all();

  // Names the first service that ended by itself.
  std::optional<std::string> death();

  // With what their profilers wrote.
  std::vector<Attachment> logs();

  Programs& programs() { return programs_; }

  bool is_mock(const std::string& name);
  Listeners<Heard>& mock_listeners() { return *mock_listeners_; }

 private:
  struct Service;
  Service& find(const std::string& name);
  void await_ready(Service& service, const Json& ready, const Command& command, bool measured);

  const Start& start_;
  const Scope& scope_;
  std::function<void()> on_death_;
  std::shared_ptr<Listeners<Heard>> mock_listeners_ = std::make_shared<Listeners<Heard>>();
  std::vector<std::unique_ptr<Service>> services_;
  std::vector<std::string> started_;
  Programs programs_;
};

}  // namespace framegate
