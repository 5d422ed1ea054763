#include "base/text.h"
#include "outcomes.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;
using testing::Not;

// Each service is not ready at first, and the scenario would find it so.
TEST(Services, WaitsForEachKindOfReadiness) {
  const Project project = project_of(R"(
services:
  files: { serve: . }
  log:
    run: echo starting; sleep 0.1; touch ${{ work }}/log; echo up now; sleep 999
    ready: { log: up now }
  file:
    cwd: ${{ work }}
    run: echo '{"up":false}' >state; sleep 0.1; echo '{"up":true,"n":1}' >state; sleep 999
    ready: { file: state, json: { up: true } }
  command:
    run: sleep 0.1; touch ${{ work }}/command; sleep 999
    ready: { run: "test -e ${{ work }}/command" }
  port: sleep 0.1; exec perl listen.pl ${{ port.port }}
  http:
    run: exec perl listen.pl ${{ http.port }}
    ready: { http: "${{ http.url }}/", json: { requests: 3 } }
  last:
    needs: [log, file, command, port]
    before:
      - run: cd ${{ work }} && test -e log && test -e command && grep true state
      - http: ${{ port.url }}/
    env: { WORD: "a $b" }
    run: printf %s "$WORD" >${{ work }}/word; echo up; sleep 999
    ready: { log: up }
scenarios:
  - name: all
    steps:
      - http: { get: "${{ http.url }}/", response: { json: { requests: 4 } } }
      - http: { get: "${{ files.url }}/listen.pl", response: IO::Socket }
      - run: { command: "cat ${{ work }}/word", stdout: { equals: "a $b" } }
)");
  project.write("listen.pl", R"(
use IO::Socket::INET;
$server = IO::Socket::INET->new(LocalAddr => "127.0.0.1:$ARGV[0]", Listen => 9) or die;
while ($peer = $server->accept) {
  while (<$peer>) { print $peer "HTTP/1.0 200 OK\r\n\r\n{\"requests\":", ++$n, "}" and last if /^\r$/ }
  close $peer;
}
)");
  EXPECT_TRUE(project.run().exited(0));
}

TEST(Services, StopsGracefullyAndStartsAgainAfterAFloodedLog) {
  const Project project = project_of(R"(
services:
  app: { run: [sh, app.sh, "${{ work }}"], ready: { log: is up } }
scenarios:
  - name: restart
    steps:
      - run: until test -e ${{ work }}/flooded; do sleep 0.02; done
      - stop: app
      - run: { command: "cat ${{ work }}/saved", stdout: { lines: 1 } }
      - run: kill -0 $(cat ${{ work }}/detached)
      - start: app
      - stop: app
      - run: { command: "cat ${{ work }}/saved", stdout: { lines: 2 } }
  - { name: twice, steps: { stop: app } }
)");
  project.write("app.sh", R"(
cd "$1"
trap 'sleep 0.1; echo state >>saved; exit' TERM
echo is up
if ! test -e flooded; then
  setsid sleep 999 & echo $! >detached
  seq 3000000; touch flooded
fi
while sleep 0.02; do :; done; sleep 999
)");
  const Ran ran = project.run();
  EXPECT_TRUE(ended(ran, "restart", "pass"));
  EXPECT_TRUE(ended(ran, "twice", "broken", {"is not running"}));
  const std::string log = read_file(ran.folder / plain_text(ran.results.at("files").at(0)));
  EXPECT_LT(log.size(), 8 << 20);
  EXPECT_TRUE(log.starts_with("is up\n1\n"));
  EXPECT_THAT(log.substr(log.size() - 100), testing::ContainsRegex("\n3000000\n.*is up\n"));
}

// The test's own time limit is far under these timeouts.
TEST(Services, AnEarlyExitGivesTheEndsOfTheLogAtOnce) {
  const Project project = project_of(R"(
services:
  app: { run: seq 101 200; exit 7, ready: { log: never, timeout: 9999s } }
teardown: { run: echo teardown ran; exit 1 }
scenarios: { name: one, steps: { sleep: 9999s } }
)");
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, HasSubstr("service 'app' exited with status 7 before it was ready"));
  EXPECT_THAT(ran.output, testing::ContainsRegex("101.* 110\n.*80 more lines.* 191\n.* 200\n"));
  EXPECT_THAT(ran.output, Not(HasSubstr("| 150")));
  EXPECT_THAT(ran.output, HasSubstr("teardown ran"));
}

TEST(Services, ADeathEndsTheStepThatIsUnderWay) {
  const Project project = project_of(R"(
services:
  app: until test -e ${{ work }}/go; do sleep 0.02; done; echo last words; kill -ABRT $$
scenarios:
  - { name: one, steps: [ { run: "touch ${{ work }}/go" }, { sleep: 9999s } ] }
)");
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(3));
  EXPECT_TRUE(ended(ran, "one", "broken", {"service 'app' was killed by SIGABRT", "last words"}));
}

TEST(Services, ATimeoutSaysWhatWasLacking) {
  const Ran ran = project_of(R"(
services:
  app: { run: yes, ready: { port: "${{ app.port }}", timeout: 200ms } }
scenarios: { name: one, steps: { run: "true" } }
)")
                      .run();
  ASSERT_TRUE(ran.exited(3));
  EXPECT_THAT(ran.output, HasSubstr("was not ready in 0.2 s: nothing listens on port"));
}

TEST(Services, AStartTakesItsOwnTimeoutButNoDefault) {
  const Project project = project_of(R"(
services:
  app: { run: sleep 0.3; echo is up; exec sleep 999, ready: { log: is up } }
defaults: { timeout: 1ms }
scenarios:
  - { name: usual, steps: [{ stop: app, timeout: 60s }, start: app] }
  - { name: hasty, steps: [{ stop: app, timeout: 60s }, { start: app, timeout: 20ms }] }
)");
  const Ran ran = project.run();
  EXPECT_TRUE(ended(ran, "usual", "pass"));
  EXPECT_TRUE(ended(ran, "hasty", "broken", {"was not ready in 0.02 s"}));
}

TEST(Services, AProfilerRunsOnlyInAPassOfItsOwn) {
  const Project project = project_of(R"(
services:
  app:
    run: sh app.sh ${{ work }}
    ready: { log: up }
    profiler: [env, "PROFILE=${{ app.profile }}/cpu.txt"]
scenarios:
  - name: one
    samples: 2
    steps:
      - measure: { name: profiled, do: { run: "cat ${{ work }}/said" }, value: { json: on }, budget: none }
)");
  project.write("app.sh", R"(
trap 'test -z "$PROFILE" || echo written at the end >"$PROFILE"; exit' TERM
echo "{\"on\": ${#PROFILE}}" >"$1/said"; echo up; sleep 999 & wait
)");
  const Ran ran = project.run({"--profile"});
  ASSERT_TRUE(ran.exited(0));
  EXPECT_EQ(ran.metric("profiled")["samples"], Json::array({0, 0}));
  EXPECT_EQ(
      project.shell("cat $(find " + ran.folder.string() + " -name '*app-cpu.txt') </dev/null"),
      "written at the end\n");
}

TEST(Services, KeepTheirScratchAndTheLogOfTheirFirstStart) {
  const Project project = project_of(R"(
services: { app: { run: "touch ${{ scratch }}/data; echo ${{ scratch }} | tee ${{ work }}/place; cat /proc/sys/kernel/random/uuid | tee ${{ work }}/id; echo up; exec sleep 600", ready: { log: up } } }
scenarios:
  - { name: services, steps: [run: "true"] }
  - name: later
    terminal: "cat ${{ work }}/id; ls $(cat ${{ work }}/place);"
    steps: [expect: data, still: id]
)");
  const Ran ran = project.run({"--repeat", "2"});
  EXPECT_TRUE(ended(ran, "later", "pass"));
  const std::string log = read_file(ran.folder / "files/head/app.log");
  EXPECT_THAT(read_file(ran.folder / ran.still("id")["expected"].get<std::string>()),
              testing::HasSubstr(split(log, '\n').at(1)));
}

}  // namespace
}  // namespace framegate::e2e
