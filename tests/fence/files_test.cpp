#include "fence/chromium.h"
#include "fence/fonts.h"
#include "tests/fence/fixture.h"

namespace framegate {
namespace {

using testing::HasSubstr;

void write_program(const fs::path& path, const std::string& script) {
  write_file(path, "#!/bin/sh\n" + script + "\n");
  fs::permissions(path, fs::perms::owner_all);
}

// With and without overlays.
class Writable : public FenceTest, public testing::WithParamInterface<bool> {
  void SetUp() override {
    FenceTest::SetUp();
    if (!GetParam()) {
      write_program(home / "bin/bwrap",
                    fmt::format("case \"$*\" in *--overlay-src*) exit 1;; esac; exec {} \"$@\"",
                                find_program("bwrap").value_or("").string()));
      set_variable("PATH", (home / "bin").string() + ":/usr/bin:/bin");
    }
  }
};
INSTANTIATE_TEST_SUITE_P(Overlays, Writable, testing::Bool());

TEST_P(Writable, WritesAreThrownAway) {
  outside(
      "mkdir -p cache/deps large; echo old > cache/deps/a; echo old > file; ln -s source link;"
      "truncate -s 65M large/blob");
  const std::string before = outside("ls -AR; cat file cache/deps/a");
  request.settings.writable = {".next", "out/deep/er", "cache", "cache/deps", "file", "large/"};
  EXPECT_EQ(inside("touch .next/a out/deep/er/a large/a; echo new >> file; rm large/blob;"
                   "perl -e 'rename q(cache/deps), q(cache/moved) or die $!';"
                   "cat link file cache/moved/a; ls large;"
                   "for p in . source out; do test -w $p && echo $p; done"),
            "original\nold\nnew\nold\na\n");
  EXPECT_EQ(outside("ls -AR; cat file cache/deps/a"), before);
}

TEST_P(Writable, ReachesAcrossAMonorepo) {
  outside("git init -q; mkdir -p apps/web node_modules/vite");
  request.root = request.suite = root / "apps/web";
  request.settings.writable = {".", "../../node_modules/.vite"};
  EXPECT_EQ(
      inside("touch a ../../node_modules/.vite/a; cat ../../source; ls -A ../../node_modules"),
      "original\n.vite\nvite\n");
}

using Files = FenceTest;

TEST_F(Files, WrongPathsAreNamed) {
  request.settings = {.writable = {"../elsewhere"}};
  EXPECT_THAT([&] { inside("true"); },
              testing::ThrowsMessage<BadInput>(HasSubstr("elsewhere is outside the checkout")));
  request.settings = {.mounts = {"../absent"}};
  EXPECT_THAT([&] { inside("true"); }, testing::ThrowsMessage<BadInput>(HasSubstr("/absent")));
}

TEST_F(Files, MountsAndTheHeadTreeAreReadOnly) {
  write_file(folder.path() / "data/a", "data\n");
  write_file(folder.path() / "base/a", "base\n");
  request.root = folder.path() / "base";
  request.settings.mounts = {"../data"};
  EXPECT_EQ(inside("cat a ../data/a ../app/source; test -w ../data || test -w ../app || echo no"),
            "base\ndata\noriginal\nno\n");
}

TEST_F(Files, ProgramsOnPathRunAndTheirNeighboursStayHidden) {
  const fs::path node = home / ".nvm/versions/node/v20";
  write_program(node / "lib/node_modules/npm/cli", "echo npm");
  write_program(node / "bin/node", "echo node");
  fs::create_symlink("../lib/node_modules/npm/cli", node / "bin/npm");
  write_program(home / ".pyenv/shims/python", "exec ${0%/*}/../versions/3/bin/python");
  write_program(home / ".pyenv/versions/3/bin/python", "echo python");
  write_program(home / ".cargo/bin/cargo", "cat ~/.rustup/name");
  write_file(home / ".rustup/name", "cargo\n");
  write_program(home / ".local/pipx/venvs/tool/bin/tool", "echo tool");
  fs::create_directory(home / ".local/bin");
  fs::create_symlink(home / ".local/pipx/venvs/tool/bin/tool", home / ".local/bin/tool");
  write_program(home / "bin/own", "echo own");
  for (const char* secret : {".cargo/credentials.toml", ".local/share/keyring", "lib/notes"}) {
    write_file(home / secret, "hunter2");
  }
  set_variable("PATH",
               fmt::format("{1}/bin:{0}/.pyenv/shims:{0}/.cargo/bin:{0}/.local/bin/:{0}/bin:"
                           "{0}:/usr/bin:/bin",
                           home.string(), node.string()));
  EXPECT_EQ(inside("node; npm; python; cargo; tool; own; grep -rl hunter2 " + home.string()),
            "node\nnpm\npython\ncargo\ntool\nown\n");
}

TEST_F(Files, OnlyThePinnedFontsAreSeen) {
  EXPECT_THAT(installed_fonts().missing, testing::IsEmpty());
  EXPECT_EQ(inside("for f in Arial serif monospace emoji :lang=ja; do fc-match -f '%{family[0]},' "
                   "$f; done; fc-list -f '%{file}\\n' | sed 's,.*/,,' | sort -u | wc -l"),
            "Liberation Sans,Liberation Serif,DejaVu Sans Mono,Noto Color Emoji,"
            "WenQuanYi Micro Hei,20\n");
}

TEST_F(Files, ChromiumIsTheHeadlessShellBehindItsWrapper) {
  write_program(home / "bin/chromium", "exec /snap/bin/chromium");
  set_variable("PATH", home / "bin");
  EXPECT_EQ(find_chromium(""), std::nullopt);
  write_program(home / "bin/google-chrome", "");
  EXPECT_EQ(find_chromium(""), home / "bin/google-chrome");
  write_program(home / "bin/chromium-headless-shell", "");
  fs::create_directories(home / "lib/chromium");
  fs::copy_file("/bin/true", home / "lib/chromium/chromium-headless-shell");
  EXPECT_EQ(find_chromium(""), home / "lib/chromium/chromium-headless-shell");
  EXPECT_EQ(find_chromium("google-chrome"), home / "bin/google-chrome");
  EXPECT_THROW(find_chromium("/no/such"), BadInput);
}

}  // namespace
}  // namespace framegate
