#include "outcomes.h"

namespace framegate::e2e {
namespace {

constexpr double mebibyte = 1 << 20;

// hold.pl OWN CHILDREN: holds OWN MiB beside two children, which hold CHILDREN MiB each.
constexpr const char* holder = R"(
sub hold { vec($held, ($_[0] << 20) - 1, 8) = 1 }
for (1 .. ($ARGV[1] ? 2 : 0)) { exec $^X, $0, $ARGV[1], 0, 1 unless fork }
hold $ARGV[0];
if ($ARGV[2]) {
  open $mark, ">", "$ENV{MEET}/$$";
  select undef, undef, undef, 0.01 until (() = glob "$ENV{MEET}/*") == 2;
  select undef, undef, undef, 0.5;
}
1 while wait > 0;
)";

TEST(Commands, TellsItsOwnMemoryFromItsTreesAndFromOurs) {
  const Project project = project_of(R"(
defaults: { samples: 1 }
scenarios:
  - name: memory
    steps:
      - measure: { name: tiny, do: { run: [cat, /dev/null] }, value: peak_rss, budget: none }
      - measure:
          do: { run: { command: perl hold.pl 20 40, env: { MEET: "${{ scratch }}" } } }
          budget: none
          metrics: { own: { value: peak_rss }, tree: { value: tree_rss } }
)");
  project.write("hold.pl", holder);
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(0));
  EXPECT_LT(ran.metric("tiny")["value"], 4 * mebibyte);
  EXPECT_NEAR(ran.metric("own")["value"], 28 * mebibyte, 8 * mebibyte);
  EXPECT_NEAR(ran.metric("tree")["value"], 115 * mebibyte, 20 * mebibyte);
}

TEST(Commands, GivesTimesThroughputAndItsOwnFigures) {
  const Project project = project_of(R"(
defaults: { samples: 1 }
scenarios:
  - name: figures
    steps:
      - measure:
          do:
            run: |
              perl -e '1 while (times)[0] < 0.05'; sleep 0.1
              echo noise; echo '{"phases": {"read": 9000}, "rows": 40}'
          budget: none
          metrics:
            wall_ms: {}
            cpu_ms: { value: cpu_time }
            read_ms: { value: { json: phases.read } }
            counted: { value: { throughput: 500 } }
            reported: { value: { throughput: { json: rows } } }
            sized: { value: { throughput: { file: ten } } }
      - measure: { name: share, ratio: [read_ms, wall_ms], budget: none }
      - measure:
          name: around_ms
          do: [ { sleep: 50ms }, { run: "true" }, { sleep: 50ms } ]
          budget: none
)");
  project.write("ten", "0123456789");
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(0));
  const auto value = [&](const char* name) { return ran.metric(name)["value"].get<double>(); };
  EXPECT_GE(value("cpu_ms"), 50);
  EXPECT_GE(value("wall_ms"), value("cpu_ms") + 90);
  EXPECT_EQ(value("read_ms"), 9000);
  for (const auto& [name, amount] :
       {std::pair("counted", 500e3), {"reported", 40e3}, {"sized", 10e3}, {"share", 9000}}) {
    EXPECT_NEAR(value(name) * value("wall_ms") / amount, 1, 1e-3) << name;
  }
  EXPECT_GE(value("around_ms"), 100);
  const std::string hashes = read_file(ran.folder / plain_text(ran.results.at("files").at(0)));
  EXPECT_THAT(hashes, testing::HasSubstr(project.shell("sha256sum </bin/true | head -c 64")));
}

TEST(Commands, EachSampleStartsFromItsOwnCopyOfThePreparedState) {
  const Project project = project_of(R"(
scenarios:
  - name: reopen
    samples: 3
    warmup: 2
    steps:
      - prepare:
          - run:
              command: echo made | tee -a ${{ work }}/made ${{ scratch }}/cache
              save: { word: . }
      - measure:
          name: reopen_ms
          budget: none
          do:
            run:
              command: echo used | tee -a ${{ work }}/used ${{ scratch }}/cache
              files: { path: "${{ scratch }}/cache", equals: "${{ word }}\nused" }
  - name: first
    samples: 2
    steps:
      - measure:
          name: first_ms
          budget: none
          do: { run: { command: "ls -A ${{ scratch }}; touch ${{ scratch }}/a", stdout: { lines: 0 } } }
      - run:
          command: "true"
          cwd: ${{ work }}
          files: [ { path: made, lines: 1 }, { path: used, lines: 5 } ]
)");
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(0));
  EXPECT_EQ(ran.metric("reopen_ms")["samples"].size(), 3);
}

TEST(Commands, AWrongAnswerIsARegressionAndAFailureBreaksTheRun) {
  const Project project = project_of(R"(
scenarios:
  - name: right
    steps:
      - run: { command: cat; exit 2, stdin: "a $b", exit: [1, 2], stdout: { equals: "a $b" } }
      - run: { command: "true", files: [ { path: a, size: 1, same_as: a }, { path: c, exists: false } ] }
  - name: fast and wrong
    steps:
      - measure: { name: wrong_ms, budget: none, do: { run: { command: echo 41, stdout: "42" } } }
  - { name: status, steps: { run: { command: "true", exit: 1 } } }
  - { name: json, steps: { run: { command: "echo '{\"n\":1}'", stdout: { json: { n: 2 } } } } }
  - { name: no file, steps: { run: { command: "true", files: c } } }
  - { name: other file, steps: { run: { command: "true", files: { path: a, same_as: b } } } }
  - { name: fails, steps: { run: seq 101 200 >&2; exit 9 } }
  - { name: absent, steps: { measure: { name: absent_ms, do: { run: [no-such-program] } } } }
  - { name: hangs, steps: { measure: { name: hang_ms, do: { run: sleep 999 } }, timeout: 100ms } }
  - { name: no figure, steps: { measure: { name: n, do: { run: "echo {}" }, value: { json: n } } } }
  - { name: under cap, steps: { run: { command: perl hold.pl 8, memory_cap: 64MiB } } }
  - { name: over cap, steps: { run: { command: perl hold.pl 64, memory_cap: 32MiB } } }
  - { name: fails under cap, steps: { run: { command: exit 1, memory_cap: 64MiB } } }
)");
  project.write("a", "a");
  project.write("b", "b");
  project.write("hold.pl", holder);
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(3));
  EXPECT_TRUE(ended(ran, "right", "pass"));
  EXPECT_TRUE(ended(ran, "fast and wrong", "regression", {"does not contain \"42\"", "| 41"}));
  EXPECT_TRUE(ran.metric("wrong_ms")["samples"].empty());
  EXPECT_TRUE(ended(ran, "status", "regression", {"exited with status 0"}));
  EXPECT_TRUE(ended(ran, "json", "regression", {"does not hold"}));
  EXPECT_TRUE(ended(ran, "no file", "regression", {"does not exist"}));
  EXPECT_TRUE(ended(ran, "other file", "regression", {"differs from b"}));
  EXPECT_TRUE(
      ended(ran, "fails", "broken", {"status 9", "110\n  | ... 80 more lines ...\n  | 191"}));
  EXPECT_TRUE(ended(ran, "absent", "broken", {"cannot start no-such-program"}));
  EXPECT_TRUE(ended(ran, "hangs", "broken", {"did not end in 0.1 s"}));
  EXPECT_TRUE(ended(ran, "no figure", "broken", {"no number at 'n'"}));
  EXPECT_TRUE(ended(ran, "under cap", "pass"));
  EXPECT_TRUE(ended(ran, "over cap", "regression", {"ran out of memory"}));
  EXPECT_TRUE(ended(ran, "fails under cap", "broken", {"exited with status 1"}));
}

TEST(Commands, EachUseOfAFlowPreparesItsOwnState) {
  EXPECT_TRUE(project_of(R"(
flows:
  check:
    - prepare: { run: "echo ${{ n }} > ${{ scratch }}/in" }
    - run: { command: "cat ${{ scratch }}/in", stdout: { equals: "${{ n }}" } }
scenarios:
  - { name: sizes, steps: [use: { flow: check, with: { n: 1 } }, use: { flow: check, with: { n: 2 } }] }
)")
                  .run()
                  .exited(0));
}

TEST(Commands, AllOfALongErrorOutputIsChecked) {
  EXPECT_TRUE(project_of(R"(
scenarios: [{ name: a, steps: [run: { command: "seq 2000000 >&2", stderr: { lines: 2000000 } }] }]
)")
                  .run()
                  .exited(0));
}

}  // namespace
}  // namespace framegate::e2e
