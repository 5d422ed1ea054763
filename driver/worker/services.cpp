#include "worker/services.h"

#include <algorithm>
#include <csignal>
#include <list>

#include "base/text.h"
#include "client/static_server.h"
#include "suite/fill.h"
#include "worker/mock.h"
#include "worker/readiness.h"
#include "worker/session.h"

namespace framegate {
namespace {

// Of a service that is started again and again, the first log and the latest are kept.
constexpr size_t most_logs = 8;

}  // namespace

struct Services::Service {
  std::string name;
  Json written;
  int port = 0;
  bool ready = false;      // and so expected to live
  std::list<Output> logs;  // one for each start
  std::optional<StaticServer> server;
  std::optional<MockUpstream> mock;
  fs::path profile;  // the folder that its profiler writes to
  std::optional<Child> child;
  std::optional<Task> mourner;

  std::string log() { return logs.back().text(); }  // since its last start
};

Shape service_shape() {
  using namespace shape;
  return map({
                 {"run", command(), "The program. It must stay in the foreground"},
                 {"serve", text(), "In place of `run`: a folder for the built-in static server"},
                 {"mock", mock_shape(),
                  "In place of `run`: an upstream with a set delay and answer"},
                 {"port", at_least(1), "A fixed port, in place of a free one"},
                 {"ready", readiness_shape(),
                  "All that must hold. By default its port is open, where it is given one"},
                 {"needs", list(text()), "Services that must be ready first"},
                 {"before", steps(), "Run once, ahead of its first start"},
                 {"env", dict(text()), "Variables to set"},
                 {"cwd", text(), "Its folder, from `root`"},
                 {"profiler", list(text()),
                  "Put before `run` in the pass that --profile adds. The files that it writes to "
                  "`NAME.profile` are kept"},
             })
      .shorthand("run")
      .checked(one_of({"run", "serve", "mock"}));
}

Services::Services(const Start& start, Scope& scope, std::function<void()> on_death)
    : start_(start), scope_(scope), on_death_(std::move(on_death)) {
  for (const auto& [name, written] : start.stage.services.items()) {
    Service& service = *services_.emplace_back(std::make_unique<Service>());
    service.name = name;
    service.written = written;
    service.port =
        written.contains("port") ? std::stoi(plain_text(written.at("port"))) : free_port();
    service.profile = fs::path(start.work) / ".profiles" / name;
    scope.set(name, {{"port", service.port},
                     {"url", fmt::format("http://127.0.0.1:{}", service.port)},
                     {"profile", service.profile}});
  }
}

Services::~Services() = default;

Services::Service& Services::find(const std::string& name) {
  const auto found = std::ranges::find(services_, name, &Service::name);
  if (found == services_.end()) {
    throw Broken("there is no service '{}'", name);
  }
  return **found;
}

void Services::start_all(const StepRunner& run_steps) {
  Signal progress;
  std::vector<std::function<void()>> starts;
  starts.reserve(services_.size());
  for (const auto& service : services_) {
    starts.emplace_back([&, one = service.get()] {
      for (const Json& need : one->written.value("needs", Json::array())) {
        progress.wait_until([&] { return find(need).ready; }, Deadline::never());
      }
      run_steps(one->written.value("before", Json::array()));
      start(one->name);
      progress.notify();
    });
  }
  side_by_side(starts);
}

void Services::start(const std::string& name, const StartOptions& options) {
  Service& service = find(name);
  if (service.ready) {
    throw Broken("service '{}' is running already", name);
  }
  // Otherwise we would test whatever answers there.
  if (port_is_open(service.port)) {
    throw Broken("service '{}' cannot have port {}: something listens there", name, service.port);
  }
  const Json settings = fill(service_shape(), service.written, scope_);
  if (settings.contains("serve")) {
    service.server.emplace(start_.root / fs::path(plain_text(settings.at("serve"))), service.port);
  } else if (settings.contains("mock")) {
    service.mock.emplace(name, service.port, mock_reply(settings.at("mock")), mock_listeners_);
  } else {
    Command command = make_command(settings, start_.root);
    programs_.note(settings.at("run"), command);
    if (start_.profile && settings.contains("profiler")) {
      fs::create_directories(service.profile);
      // Most profilers follow only the program that they start, so that must not be a shell.
      drop_shell(settings.at("run"), command);
      const std::vector<std::string> profiler = settings.at("profiler");
      command.argv.insert(command.argv.begin(), profiler.begin(), profiler.end());
    }
    if (service.logs.size() == most_logs) {
      service.logs.erase(std::next(service.logs.begin()));
    }
    const int log = service.logs.emplace_back().descriptor();
    command.descriptors = {{STDOUT_FILENO, log}, {STDERR_FILENO, log}};
    Json ready = settings.value("ready", Json{{"timeout", 60'000}});
    const bool knows_port =
        settings.contains("port") ||
        to_text(settings).find(std::to_string(service.port)) != std::string::npos;
    if (ready.size() == 1 && knows_port) {
      ready["port"] = service.port;
    }
    if (options.timeout) {
      ready["timeout"] = to_ms(*options.timeout);
    }
    service.child.emplace(command);
    await_ready(service, ready, command, options.measured);
    service.mourner.emplace([this, &service] {
      service.child->wait();
      on_death_();
    });
  }
  service.ready = true;
  started_.push_back(name);
}

void Services::await_ready(Service& service, const Json& ready, const Command& command,
                           bool measured) {
  const Instant began = Clock::now();
  const Deadline deadline = Deadline::after(from_ms(ready.at("timeout")));
  while (true) {
    const std::optional<std::string> lack = why_not_ready(ready, command, service.log(), deadline);
    if (!lack) {
      return;
    }
    // Often at first, since most programs start in milliseconds. A time is rounded up to a look.
    const Duration pause = std::clamp<Duration>((Clock::now() - began) / (measured ? 200 : 10),
                                                measured ? 500us : 2000us, 100ms);
    if (const auto exit = service.child ? service.child->wait(deadline.within(pause)) : Exit{}) {
      throw Broken("service '{}' {} before it was ready{}", service.name, exit->describe(),
                   excerpt(service.log()));
    }
    if (deadline.passed()) {
      throw Broken("service '{}' was not ready in {:g} s: {}{}", service.name,
                   ready.at("timeout").get<double>() / 1000, *lack, excerpt(service.log()));
    }
  }
}

void Services::stop(const std::string& name, Deadline deadline) {
  Service& service = find(name);
  if (const auto cause = death()) {
    throw Broken("{}", *cause);
  }
  if (!std::exchange(service.ready, false)) {
    throw Broken("service '{}' is not running", name);
  }
  service.mourner.reset();
  service.server.reset();
  service.mock.reset();
  if (service.child) {
    service.child->signal(SIGTERM);
    // A shell in front of the program ends at once, while the program still saves its state.
    if (!service.child->wait_for_group(deadline)) {
      service.child.reset();
      throw Broken("service '{}' did not end on SIGTERM{}", name, excerpt(service.log()));
    }
    service.child.reset();
  }
}

void Services::stop_all() {
  const Deadline grace = Deadline::after(start_.profile ? 60s : 2s);
  for (; !started_.empty(); started_.pop_back()) {
    Service& service = find(started_.back());
    service.ready = false;
    service.mourner.reset();
    if (service.child) {
      service.child->signal(SIGTERM);
      service.child->wait_for_group(grace);
      service.child.reset();
    }
  }
}

std::optional<std::string> Services::death() {
  for (const auto& service : services_) {
    if (const auto exit = service->ready && service->child
                              ? service->child->wait(Deadline::after(0s))
                              : std::nullopt) {
      return fmt::format("service '{}' {}{}{}", service->name, exit->describe(),
                         exit->ok() ? ". A service must stay in the foreground" : "",
                         excerpt(service->log()));
    }
  }
  return std::nullopt;
}

std::vector<Attachment> Services::logs() {
  std::vector<Attachment> logs;
  for (const auto& service : services_) {
    const std::string stem = replace_all(service->name, "/", "-");
    std::string text;
    for (Output& log : service->logs) {
      text += log.text();
    }
    if (!text.empty()) {
      logs.push_back({stem + ".log", std::move(text)});
    }
    std::error_code none;
    for (const auto& entry : fs::directory_iterator(service->profile, none)) {
      if (entry.is_regular_file()) {
        logs.push_back({stem + "-" + entry.path().filename().string(), read_file(entry.path())});
      }
    }
  }
  return logs;
}

bool Services::is_mock(const std::string& name) {
  return find(name).written.contains("mock");
}

}  // namespace framegate
