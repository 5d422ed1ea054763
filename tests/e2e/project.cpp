#include "project.h"

#include "base/error.h"
#include "base/text.h"
#include "fence/chromium.h"

namespace framegate::e2e {
namespace {

const Json& named(const Ran& ran, const char* list, const std::string& name) {
  if (ran.results.contains(list)) {
    for (const Json& part : ran.results.at(list)) {
      if (part.at("name") == name) {
        return part;
      }
    }
  }
  throw Broken("the run's {} lack '{}':\n{}", list, name, ran.output);
}

void require_pass(const Ran& ran) {
  if (ran.status != 0) {
    throw Broken("exit status {}:\n{}", ran.status, ran.output);
  }
}

}  // namespace

Ran finish(const Command& command, Duration limit) {
  const Finished done = run_command(command, Deadline::after(limit));
  return {.status = done.exit.code, .output = done.out + done.err};
}

testing::AssertionResult Ran::exited(int wanted) const {
  if (status == wanted) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "exit status " << status << ":\n" << output;
}

const Json& Ran::scenario(const std::string& name) const {
  return named(*this, "scenarios", name);
}

const Json& Ran::still(const std::string& name) const {
  return named(*this, "stills", name);
}

const Json& Ran::metric(const std::string& name) const {
  return named(*this, "metrics", name);
}

std::map<std::string, std::string> Ran::verdicts(const std::string& list) const {
  std::map<std::string, std::string> all;
  for (const Json& part : results.at(list)) {
    all[part.at("name")] = part.at("verdict");
  }
  return all;
}

Project::Project(const std::map<std::string, std::string>& files) {
  fs::create_directory(path());
  for (const auto& [file, text] : files) {
    write(file, text);
  }
}

void Project::write(const std::string& file, std::string_view text) const {
  write_file(path() / file, text);
}

std::string Project::read(const std::string& file) const {
  return read_file(path() / file);
}

void Project::edit(const std::string& file, std::string_view from, std::string_view to) const {
  const std::string text = read(file);
  if (text.find(from) == std::string::npos) {
    throw Broken("{} lacks '{}'", file, from);
  }
  write(file, replace_all(text, from, to));
}

Command Project::command(const Arguments& arguments, const Environment& env) const {
  Command command{.argv = {FRAMEGATE_PROGRAM}, .cwd = path()};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  std::erase_if(command.env, [](const auto& variable) {
    const std::string& name = variable.first;
    return name == "CI" || name.starts_with("AF_") || name.starts_with("GIT");
  });
  for (const auto& [name, value] : env) {
    command.env[name] = value;
  }
  return command;
}

Ran Project::framegate(const Arguments& arguments, const Environment& env) const {
  return finish(command(arguments, env));
}

Ran Project::run(Arguments arguments, const Environment& env) const {
  const fs::path out = spare_path();
  arguments.insert(arguments.begin(), {"run", "--out", out});
  return with_results(framegate(arguments, env), out);
}

void Project::accept(Arguments arguments) const {
  arguments.insert(arguments.end(), {"--update-goldens", "--record"});
  const Ran ran = run(arguments);
  require_pass(ran);
  require_pass(framegate({"approve", ran.folder, "--budgets"}));
}

std::string Project::shell(const std::string& line) const {
  Command shell = command({}, {{"GIT_CONFIG_GLOBAL", "/dev/null"},
                               {"GIT_AUTHOR_NAME", "test"},
                               {"GIT_AUTHOR_EMAIL", "test@example.invalid"},
                               {"GIT_COMMITTER_NAME", "test"},
                               {"GIT_COMMITTER_EMAIL", "test@example.invalid"}});
  shell.argv = {"sh", "-ec", line};
  const Ran ran = finish(shell);
  require_pass(ran);
  return ran.output;
}

Arguments Project::without_begin_frame() const {
  write("plain-chromium", fmt::format(R"(#!/bin/bash
exec '{}' "${{@/--run-all-compositor-stages-before-draw/--no-first-run}}")",
                                      find_chromium("").value().string()));
  shell("chmod +x plain-chromium");
  return {"--chromium", path() / "plain-chromium"};
}

fs::path Project::spare_path() const {
  return folder_.path() / fmt::format("spare-{}", ++spares_);
}

Ran with_results(Ran ran, const fs::path& folder) {
  ran.folder = folder;
  if (fs::exists(folder / "results.json")) {
    ran.results = parse_json(read_file(folder / "results.json"), "results.json");
  }
  return ran;
}

}  // namespace framegate::e2e
