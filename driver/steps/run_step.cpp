#include "steps/run_step.h"

#include <fcntl.h>

#include <algorithm>

#include "async/output.h"
#include "base/encoding.h"
#include "base/text.h"
#include "steps/checks.h"
#include "steps/figures.h"
#include "steps/pattern.h"
#include "stopwatch/stopwatch.h"
#include "worker/services.h"

namespace framegate {
namespace {

using namespace shape;

// What V8, the JVM, .NET, Python, Go, Rust, C++ and PHP say when their heap is full.
constexpr const char* heap_is_full =
    "heap out of memory|OutOfMemory|MemoryError|runtime: out of memory|"
    "memory allocation of \\d+ bytes failed|std::bad_alloc|Allowed memory size of";

constexpr size_t most_output_mib = 256;

double mebibytes(int64_t bytes) {
  return static_cast<double>(bytes) / (1 << 20);
}

std::optional<std::string> failed_file_check(const Json& checks, const fs::path& file,
                                             const fs::path& folder) {
  if (fs::exists(file) != checks.at("exists")) {
    return fs::exists(file) ? "exists" : "does not exist";
  }
  const bool reads_it = checks.size() > 2;  // there is more than `path` and `exists`
  if (!reads_it || !fs::exists(file)) {
    return std::nullopt;
  }
  const std::string bytes = read_file(file);
  if (checks.contains("size") && checks.at("size") != bytes.size()) {
    return fmt::format("has {} bytes, not {}", bytes.size(), to_text(checks.at("size")));
  }
  if (checks.contains("sha256") && checks.at("sha256") != sha256(bytes)) {
    return "has the SHA-256 " + sha256(bytes);
  }
  if (checks.contains("same_as") && bytes != read_file(folder / plain_text(checks.at("same_as")))) {
    return "differs from " + plain_text(checks.at("same_as"));
  }
  return failed_check(checks, bytes);
}

class Run {
 public:
  explicit Run(const StepCall& call) : call_(call), args_(call.args) {
    Json settings = args_;
    settings["run"] = checked_command_line(args_.at("command"));
    command_ = make_command(settings, call.session.workplace().start.root);
    const Json& written = args_.at("command");
    name_ = shorten(trim(written.is_string() ? plain_text(written) : join(command_.argv, " ")));
    order_.memory_cap = cap_.value("resident", int64_t{0});
  }

  void perform() {
    connect_streams();
    const TimedRun run = timeline_ != nullptr || order_.memory_cap > 0 ? launch_timed() : launch();
    const std::string out = out_.text();
    const std::string err = err_.text();
    check_memory(run, out + err);
    check_exit(run.exit, trim(err).empty() ? out : err);
    check_results(out, err);
    save_values(args_, "its output", out, call_.scope);
    if (timeline_ != nullptr) {
      report(run, out);
    }
  }

 private:
  void connect_streams() {
    // Reading a measured command's output would cost it time, so that is done only for a purpose.
    const bool wants_out = timeline_ == nullptr || args_.contains("stdout") ||
                           args_.contains("save") || timeline_->wanted.contains("json");
    if (wants_out) {
      command_.descriptors[STDOUT_FILENO] = out_.descriptor();
    }
    command_.descriptors[STDERR_FILENO] = err_.descriptor();
    if (!args_.contains("stdin")) {
      return;
    }
    const Json& input = args_.at("stdin");
    const TemporaryFolder folder(call_.session.workplace().start.work);
    const fs::path file =
        input.contains("file") ? command_.cwd / plain_text(input.at("file")) : folder.path() / "in";
    if (input.contains("text")) {
      write_file(file, plain_text(input.at("text")));
    }
    input_ = Descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    if (input_.get() < 0) {
      throw Broken("cannot open {} as the input of `{}`", file.string(), name_);
    }
    command_.descriptors[STDIN_FILENO] = input_.get();
  }

  TimedRun launch() {
    const std::optional<Exit> exit = Child(command_).wait(call_.deadline);
    if (!exit) {
      fail_late();
    }
    return {.exit = *exit};
  }

  TimedRun launch_timed() {
    if (timeline_ != nullptr) {
      call_.session.workplace().services.programs().note(args_.at("command"), command_);
      // Where a shell is needed, the shell is not the process that the suite means.
      order_.own_memory =
          drop_shell(args_.at("command"), command_) && timeline_->wanted.contains("peak_rss");
      order_.tree_memory = timeline_->wanted.contains("tree_rss");
    }
    const std::optional<TimedRun> run = run_timed(command_, order_, call_.deadline);
    if (!run) {
      fail_late();
    }
    return *run;
  }

  [[noreturn]] void fail_late() {
    throw Broken("`{}` did not end in {:g} s. If it needs longer, give the step a `timeout`{}",
                 name_, to_ms(call_.timeout) / 1000, excerpt(err_.text()));
  }

  void check_memory(const TimedRun& run, const std::string& printed) const {
    if (order_.memory_cap > 0 && run.tree_peak > order_.memory_cap) {
      throw Regression("`{}` ran out of memory: it held {:.1f} MiB, and its cap is {:.1f} MiB",
                       name_, mebibytes(run.tree_peak), mebibytes(order_.memory_cap));
    }
    if (cap_.value("own", !cap_.empty()) && !run.exit.ok() &&
        Pattern::of(cap_.value("message", heap_is_full)).find(printed)) {
      throw Regression("`{}` ran out of memory under its own limit, and {}{}", name_,
                       run.exit.describe(), excerpt(printed));
    }
  }

  void check_exit(const Exit& exit, const std::string& printed) const {
    const Json allowed = args_.value("exit", Json::array({0}));
    if (std::find(allowed.begin(), allowed.end(), exit.code) != allowed.end()) {
      return;
    }
    constexpr int cannot_run = 126;
    if (args_.contains("exit") && exit.code < cannot_run) {
      throw Regression("`{}` {}, and not one of {}{}", name_, exit.describe(), to_text(allowed),
                       excerpt(printed));
    }
    throw Broken("`{}` {}{}", name_, exit.describe(), excerpt(printed));
  }

  void check_results(const std::string& out, const std::string& err) const {
    if ((!out_.is_whole() && (args_.contains("stdout") || args_.contains("save"))) ||
        (!err_.is_whole() && args_.contains("stderr"))) {
      throw Broken("`{}` printed more than the {} MiB that can be checked. Send it to a file",
                   name_, most_output_mib);
    }
    for (const auto& [stream, printed] : {std::pair("stdout", &out), {"stderr", &err}}) {
      if (const auto fault = failed_check(args_.value(stream, Json::object()), *printed)) {
        throw Regression("the {} of `{}` {}{}", stream, name_, *fault, excerpt(*printed));
      }
    }
    for (const Json& checks : args_.value("files", Json::array())) {
      const fs::path path = command_.cwd / plain_text(checks.at("path"));
      if (const auto fault = failed_file_check(checks, path, command_.cwd)) {
        throw Regression("after `{}`, {} {}", name_, path.string(), *fault);
      }
    }
  }

  void report(const TimedRun& run, const std::string& out) const {
    note_span(*timeline_, run.started, run.finished);
    Json& figures = timeline_->figures;
    figures["cpu_time"] = figures.value("cpu_time", 0.0) + to_ms(run.cpu);
    figures["peak_rss"] = std::max(figures.value("peak_rss", int64_t{0}), run.own_peak);
    figures["tree_rss"] = std::max(figures.value("tree_rss", int64_t{0}), run.tree_peak);
    note_json(*timeline_, args_.contains("report")
                              ? read_file(command_.cwd / plain_text(args_.at("report")))
                              : out);
  }

  const StepCall& call_;
  const Json& args_;
  Json cap_ = args_.value("memory_cap", Json::object());
  Timeline* timeline_ = timeline_of(call_);
  Command command_;
  std::string name_;
  launcher::Order order_;
  Descriptor input_;
  Output out_{most_output_mib << 20U};
  Output err_ = args_.contains("stderr") ? Output(most_output_mib << 20U) : Output();
};

Shape run_shape() {
  const Shape input = map({{"text", text(), "This text"}, {"file", text(), "This file"}})
                          .shorthand("text")
                          .checked(one_of({"text", "file"}));
  const Shape file = text_checks()
                         .with({
                             {"path", text(), "From the command's folder", required},
                             {"exists", boolean(), "It is there", "true"},
                             {"size", bytes(), "It has exactly this size"},
                             {"sha256", text(), "It has this hash"},
                             {"same_as", text(), "It has the bytes of this file"},
                         })
                         .shorthand("path");
  const Shape cap = map({{"resident", bytes(), "We end the command when its processes hold more"},
                         {"own", boolean(), "The command sets its own limit, such as a heap flag"},
                         {"message", Pattern::shape(),
                          "What it prints on reaching that. Those of common runtimes are known"}})
                        .shorthand("resident")
                        .checked(one_of({"resident", "own"}));
  return map({
                 {"command", command(), "A shell line or an argument list", required},
                 {"env", dict(text()), "Variables to set"},
                 {"cwd", text(), "Its folder, from `root`"},
                 {"stdin", input, "What it reads"},
                 {"exit", list(at_least(0)), "The statuses that pass; 0, if unsaid"},
                 {"stdout", text_checks(), "Checks on its output"},
                 {"stderr", text_checks(), "Checks on its error output"},
                 {"files", list(file), "Checks on the files that it leaves"},
                 {"report", text(), "The file with its own figures, where they are not its output"},
                 {"memory_cap", cap, "Running out of this memory is a regression"},
                 save_field(),
             })
      .shorthand("command");
}

}  // namespace

StepDefinition run_step() {
  return {.name = "run",
          .help =
              "Run a command to its end. If it fails the run breaks; a failed check is a "
              "regression",
          .shape = run_shape(),
          .run = [](const StepCall& call) { Run(call).perform(); },
          .declare = declare_saved,
          .is_slow = true};
}

}  // namespace framegate
