#pragma once

#include <gmock/gmock.h>

#include "async/output.h"
#include "base/error.h"
#include "fence/fence.h"

namespace framegate {

// A fence whose worker is a shell script.
class Script {
 public:
  Script(FenceRequest request, const std::string& script);

  std::string line();
  std::string rest();
  void say(const std::string& line) { outgoing_.write(line + "\n"); }
  Fence& fence() { return fence_; }

 private:
  Fence fence_;
  Stream incoming_{fence_.take_incoming()};
  Stream outgoing_{fence_.take_outgoing()};
};

// Gives each test a checkout and a home folder, and puts the environment back afterwards.
class FenceTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // What `script` prints, on either stream.
  std::string inside(const std::string& script) const;
  std::string outside(const std::string& script) const;
  static void set_variable(const std::string& name, const std::string& value);

  Environment saved = current_environment();
  TemporaryFolder folder;
  fs::path home = folder.path() / "home";
  fs::path root = folder.path() / "app";
  FenceRequest request{
      .kind = FenceKind::bubblewrap, .root = root, .suite = root, .needs_chromium = false};
};

}  // namespace framegate
