#include "tests/fence/fixture.h"

namespace framegate {
namespace {

FenceRequest running(FenceRequest request, const std::string& script) {
  request.command = {"/bin/sh", "-c", script};
  return request;
}

}  // namespace

Script::Script(FenceRequest request, const std::string& script)
    : fence_(running(std::move(request), script)) {}

std::string Script::line() {
  const std::optional<std::string> text = incoming_.read_until('\n', 4096);
  return text ? *text : "[" + fence_.why_ended() + "]";
}

std::string Script::rest() {
  std::string text;
  for (std::string more; !(more = incoming_.read_some().value_or("")).empty();) {
    text += more;
  }
  return text;
}

void FenceTest::SetUp() {
  fs::create_directory(home);
  write_file(root / "source", "original\n");
  set_variable("HOME", home);
  set_variable("PATH", "/usr/local/bin:/usr/bin:/bin");
  fs::create_directory(folder.path() / "tmp");
  set_variable("TMPDIR", folder.path() / "tmp");
}

void FenceTest::TearDown() {
  ::clearenv();
  for (const auto& [name, value] : saved) {
    set_variable(name, value);
  }
}

std::string FenceTest::inside(const std::string& script) const {
  Script running(request, "exec 2>&1; " + script);
  const std::string text = running.rest();
  return text + running.fence().log();
}

std::string FenceTest::outside(const std::string& script) const {
  const Finished done =
      run_command({.argv = {"sh", "-ec", script}, .cwd = root}, Deadline::after(300s));
  EXPECT_TRUE(done.exit.ok()) << script << "\n" << done.err;
  return done.out;
}

void FenceTest::set_variable(const std::string& name, const std::string& value) {
  ::setenv(name.c_str(), value.c_str(), 1);
}

}  // namespace framegate
