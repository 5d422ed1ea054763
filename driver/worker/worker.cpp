#include "worker/worker.h"

#include <fcntl.h>

#include <cstdlib>
#include <list>

#include "async/task.h"
#include "base/encoding.h"
#include "base/secrets.h"
#include "channel/channel.h"
#include "suite/fill.h"
#include "worker/services.h"

namespace framegate {
namespace {

// No secret leaves the worker. A terminal masks its own screens, cell by cell.
struct Masker {
  const Secrets& secrets;

  void operator()(Note& note) const { note.text = secrets.mask(note.text); }
  void operator()(Done& done) const { done.message = secrets.mask(done.message); }
  void operator()(Attachment& file) const {
    if (!file.name.ends_with(".png") && !file.name.ends_with(".screen")) {
      // In place, since a profiler's file may hold offsets.
      for (const auto [begin, end] : secrets.find(file.bytes)) {
        file.bytes.replace(begin, end - begin, end - begin, '*');
      }
    }
  }
  void operator()(Capture& capture) const {
    capture.error = secrets.mask(capture.error);
    capture.unsettled = secrets.mask(capture.unsettled);
    for (ElementBox& element : capture.elements) {
      element.name = secrets.mask(element.name);
    }
  }
  template <typename Other>
  void operator()(Other& /*holds_no_text*/) const {}
};

class Worker {
 public:
  Worker(const Abilities& abilities, Channel& channel) : abilities_(abilities), channel_(channel) {}

  void serve() {
    while (auto request = channel_.next_request()) {
      const int id = request->id;
      jobs_.remove_if([](const Task& job) { return job.done(); });
      if (std::holds_alternative<Finish>(request->body)) {
        jobs_.clear();
      }
      jobs_.emplace_back([this, id, body = std::move(request->body)] {
        Done done;
        try {
          std::visit([&](const auto& one) { handle(id, one, done); }, body);
        } catch (const std::exception& failure) {
          // A step often fails an instant before we learn that its service has died.
          const auto death = services_ ? services_->death() : std::nullopt;
          done.status = death ? Status::broken : status_of(failure);
          done.message = death.value_or(failure.what());
        }
        send(id, done);
      });
    }
  }

 private:
  void send(int id, Observation observation) {
    std::visit(Masker{secrets_}, observation);
    channel_.send(id, observation);
  }

  Session::Observer observer(int id) {
    return [this, id](Observation observation) { send(id, std::move(observation)); };
  }

  Services& services() {
    if (!services_) {
      throw Broken("the worker has not been started");
    }
    return *services_;
  }

  void handle(int /*id*/, const Ping& /*ping*/, Done& /*done*/) {}

  void handle(int id, const Start& start, Done& done) {
    start_ = start;
    secrets_ = Secrets(start.stage.secrets);
    scope_ = Scope({{"root", start.root},
                    {"suite", start.suite},
                    {"work", start.work},
                    {"now", start.now_ms},
                    {"sample", 0},
                    {"scratch", make_scratch("services")}});
    for (const std::string& name : start.stage.secrets) {
      if (const char* value = std::getenv(name.c_str())) {
        scope_.set(name, value);
      } else {
        send(id, Note{fmt::format("the secret {} is not set in the environment", name)});
      }
    }
    services_.emplace(start_, scope_, [this] { changed_.notify(); });
    define_values(start.stage.vars, scope_);

    Task prepare([&] { send(id, abilities_.prepare(start_, shared_)); });
    services().start_all([&](const Json& steps) { run_stage(id, "before", steps, done); });
    run_stage(id, "setup", start.stage.setup, done);
    prepare.join();
  }

  void handle(int id, const Assignment& assignment, Done& done) {
    if (const auto death = services().death()) {
      throw Broken("{}", *death);
    }
    measured_ |= assignment.take_metrics && !assignment.scenario.metrics.empty();
    bool ended = false;
    Task pass([&] {
      const auto announce = [&](void* /*unused*/) {
        ended = true;
        changed_.notify();
      };
      const std::unique_ptr<void, decltype(announce)> on_exit(this, announce);
      // Named after its user, since the path may show in a still, and it must not vary.
      constexpr size_t digits = 8;
      run_pass(id, assignment, sha256(assignment.scenario.name).substr(0, digits), done);
    });
    changed_.wait_until([&] { return ended || services().death(); }, Deadline::never());
    if (const auto death = services().death()) {
      throw Broken("{}", *death);
    }
    pass.join();
  }

  void handle(int id, const Finish& finish, Done& done) {
    std::exception_ptr failure;
    try {
      run_stage(id, "teardown", start_.stage.teardown, done);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    const std::optional<std::string> death = services().death();
    shared_.clear();
    services().stop_all();
    for (const Attachment& log :
         finish.attach_logs ? services().logs() : std::vector<Attachment>()) {
      send(id, log);
    }
    if (const std::string hashes = measured_ ? services().programs().hashes() : "";
        !hashes.empty()) {
      send(id, Attachment{"programs.sha256", hashes});
    }
    if (death) {
      throw Broken("{}", *death);
    }
    if (failure) {
      std::rethrow_exception(failure);
    }
  }

  void run_stage(int id, const std::string& name, const Json& steps, Done& done) {
    if (!steps.empty()) {
      run_pass(id, {.scenario = {.name = name, .fixture = true, .steps = steps}}, name, done);
    }
  }

  std::string make_scratch(const std::string& name) const {
    const fs::path folder = fs::path(start_.work) / ".scratch" / name;
    fs::create_directories(folder);
    return folder;
  }

  void run_pass(int id, const Assignment& assignment, const std::string& scratch_name, Done& done) {
    const ScenarioPlan& scenario = assignment.scenario;
    const std::string scratch = make_scratch(scratch_name);
    Scope given({{"scratch", scratch}, {"sample", assignment.sample}}, &scope_);
    define_values(scenario.values, given);
    Scope saved(Json::object(), &given);
    std::exception_ptr failure;
    {
      Session session({abilities_, start_, services(), shared_}, assignment, observer(id));
      try {
        session.run(saved);
      } catch (const std::exception&) {
        failure = std::current_exception();
      }
      done.steps_done = session.steps_done();
    }
    if (scenario.fixture) {
      for (const auto& [name, value] : saved.own_values().items()) {
        scope_.set(name, value);
      }
    } else {
      fs::remove_all(scratch);
    }
    if (failure) {
      std::rethrow_exception(failure);
    }
  }

  const Abilities& abilities_;
  Channel& channel_;
  Start start_;
  Secrets secrets_;
  Scope scope_;
  Signal changed_;
  bool measured_ = false;
  std::optional<Services> services_;
  Belongings shared_;
  std::list<Task> jobs_;
};

}  // namespace

void serve_supervisor(const Abilities& abilities) {
  const auto take = [](int number) { return Descriptor(::fcntl(number, F_DUPFD_CLOEXEC, 3)); };
  Channel channel(take(STDIN_FILENO), take(STDOUT_FILENO));
  ::dup2(STDERR_FILENO, STDOUT_FILENO);  // a library's stray output must not reach the supervisor
  Worker(abilities, channel).serve();
}

}  // namespace framegate
