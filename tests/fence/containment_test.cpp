#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "tests/fence/fixture.h"

namespace framegate {
namespace {

using testing::HasSubstr;
using testing::Not;
using Containment = FenceTest;

template <typename Address>
Descriptor listen_on(int family, Address& address) {
  Descriptor listener(::socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(listener.get(), general, size), 0);
  EXPECT_EQ(::listen(listener.get(), 8), 0);
  ::getsockname(listener.get(), general, &size);
  return listener;
}

std::string connect_with(std::string_view kind, const std::string& address) {
  return fmt::format(
      R"(perl -MIO::Socket -e 'print IO::Socket::{}->new(shift) ? "reached" : "refused"' {})", kind,
      address);
}

TEST_F(Containment, TheCheckoutIsReadOnlyAndStaysSo) {
  const std::string said = inside(
      "cat source; echo x > source; touch new; mount -o remount,bind,rw \"$PWD\"; echo x > source;"
      "unshare -Urm sh -c 'mount -o remount,bind,rw \"$PWD\"; echo x > source'");
  EXPECT_THAT(said, HasSubstr("original"));
  EXPECT_THAT(said, HasSubstr("Read-only file system"));
  EXPECT_EQ(outside("ls -A; cat source"), "source\noriginal\n");
}

TEST_F(Containment, OnlyScratchIsWritable) {
  EXPECT_EQ(inside("for d in / /etc /usr /opt /run . /run/work $HOME /tmp /dev/shm; do "
                   "test -w $d && echo $d; done; ls -A /run/work"),
            "/run/work\n/run/home\n/tmp\n/dev/shm\n");
}

TEST_F(Containment, TheHomeFolderIsHiddenEvenAroundTheCheckout) {
  write_file(home / "private", "hunter2");
  write_file(home / "code/app/source", "visible\n");
  outside("git init -q ~");
  request.root = request.suite = home / "code/app";
  EXPECT_EQ(inside("cat source; ls -A ../.."), "visible\ncode\n");
}

TEST_F(Containment, ASuiteInTheHomeFolderSeesNoDotfiles) {
  for (const char* secret : {".ssh/key", ".netrc", ".cargo/credentials.toml"}) {
    write_file(home / secret, "hunter2");
  }
  write_file(home / ".cargo/bin/tool", "tool\n");
  write_file(home / "source", "visible\n");
  set_variable("PATH", (home / ".cargo/bin").string() + ":/usr/bin:/bin");
  request.root = request.suite = home;
  request.settings.writable = {".next"};
  EXPECT_EQ(inside("cat source .cargo/bin/tool; touch .next/a; grep -rl hunter2 ."),
            "visible\ntool\n");
}

TEST_F(Containment, AHomeFolderInTheCheckoutIsHidden) {
  write_file(root / "home/private", "hunter2");
  set_variable("HOME", root / "home");
  EXPECT_EQ(inside("cat source; ls -A home"), "original\n");
}

TEST_F(Containment, OnlyAllowedVariablesGetIn) {
  set_variable("NOT_ALLOWED", "hunter2");
  set_variable("ALLOWED", "let in");
  set_variable("TZ", "Asia/Tokyo");
  request.settings.passed = {"ALLOWED", "NOT_SET"};
  request.settings.env = {{"SET", "by suite"}};
  EXPECT_THAT(inside("cat /proc/*/environ /proc/*/cmdline"), Not(HasSubstr("hunter2")));
  for (const FenceKind kind : {FenceKind::bubblewrap, FenceKind::none}) {
    request.kind = kind;
    EXPECT_EQ(inside("echo $NOT_ALLOWED/$ALLOWED/$SET/${NOT_SET-unset}/$LANG/$(date +%Z)"),
              "/let in/by suite/unset/C.UTF-8/UTC\n");
  }
}

TEST_F(Containment, TheUserIsOrdinary) {
  EXPECT_EQ(inside("id -u; id -un; hostname; grep -cE '^Cap.*:.0{16}$' /proc/self/status;"
                   "grep -cE '^NoNewPrivs:.1' /proc/self/status; cat /etc/shadow 2>/dev/null"),
            "1000\nframegate\nframegate\n5\n1\n");
}

TEST_F(Containment, TheKernelsSettingsAreReadOnly) {
  EXPECT_EQ(inside("find /proc/sys/vm /proc/sys/kernel/core_pattern -writable"), "");
}

TEST_F(Containment, AListenerOutsideIsReachedOnlyOnRequest) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const Descriptor listener = listen_on(AF_INET, address);
  const std::string connect =
      connect_with("INET", fmt::format("127.0.0.1:{}", ntohs(address.sin_port)));
  EXPECT_EQ(inside(connect), "refused");
  request.settings.host_network = true;
  EXPECT_EQ(inside(connect), "reached");
}

TEST_F(Containment, ASocketInTheCheckoutIsReachedOnlyOnRequest) {
  sockaddr_un address{.sun_family = AF_UNIX};
  (root / "socket").string().copy(address.sun_path, sizeof address.sun_path - 1);
  const Descriptor listener = listen_on(AF_UNIX, address);
  EXPECT_EQ(inside(connect_with("UNIX", "socket")), "refused");
  request.settings.mounts = {"socket"};
  EXPECT_EQ(inside(connect_with("UNIX", "socket")), "reached");
}

TEST_F(Containment, GitConfigsAreMaskedAndGitStillWorks) {
  outside(
      "git config --global user.name n; git config --global user.email n@example.com;"
      "git init -q ../library; git -C ../library commit -q --allow-empty -m library;"
      "git init -q; git -c protocol.file.allow=always submodule -q add ../library deps/library;"
      "git add .; git commit -qm first; git worktree add -q ../other; git init -q tools/clone;"
      "for d in . deps/library tools/clone; do git -C $d config http.extraheader hunter2; done;"
      "git config extensions.worktreeConfig true;"
      "git -C ../other config --worktree http.extraheader hunter2");
  const std::string search = fmt::format("grep -rl hunter2 {} | wc -l", folder.path().string());
  EXPECT_EQ(outside(search), "4\n");
  EXPECT_EQ(inside(search + "; git log --format=%s; git -C deps/library log --format=%s"),
            "0\nfirst\nlibrary\n");
  request.settings.writable = {"."};
  EXPECT_EQ(inside(search), "0\n");
  request.settings.writable = {};
  request.root = request.suite = folder.path() / "other";
  EXPECT_EQ(inside(search + "; git log --format=%s"), "0\nfirst\n");
}

TEST_F(Containment, GitReadsACheckoutOfAnotherOwner) {
  outside("git init -q");
  const std::string ask = "GIT_TEST_ASSUME_DIFFERENT_OWNER=1 git rev-parse --git-dir 2>&1 || true";
  EXPECT_THAT(outside(ask), HasSubstr("dubious ownership"));
  EXPECT_EQ(inside(ask), ".git\n");
}

TEST_F(Containment, NeverFallsBackToNoFence) {
  set_variable("PATH", home);
  request.kind = FenceKind::automatic;
  EXPECT_THAT([&] { inside("true"); },
              testing::ThrowsMessage<Broken>(testing::AllOf(HasSubstr("apt-get install bubblewrap"),
                                                            HasSubstr("--fence none"))));
}

}  // namespace
}  // namespace framegate
