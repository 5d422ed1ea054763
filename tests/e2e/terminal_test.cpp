#include "base/text.h"
#include "outcomes.h"

namespace framegate::e2e {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::Pair;

// Prints each read on a row of its own. It tells Escape from Alt by a pause, as ncurses does.
constexpr const char* key_reader = R"(
system "stty raw -echo";
$| = 1;
print $ARGV[0] ? "\e[?1;2004;1002;1006h" : "", "ready\r\n";
vec($input, 0, 1) = 1;
while (sysread STDIN, $key, 999) {
  sysread STDIN, $key, 999, 1 if $key eq "\e" && select($ready = $input, undef, undef, 0.3);
  print $key =~ s/([\0-\x1f])/"^" . chr(64 + ord $1)/ger, "\r\n";
}
)";

std::string golden(const Project& project, const std::string& name) {
  return project.read("goldens/" + name + ".screen");
}

TEST(Terminal, SeesEachChangeOfStyle) {
  const Project project = project_of(R"(
vars: { colour: 31, dim: 0, italic: 0, line: "4;58;5;1", erase: 44 }
scenarios:
  - name: style
    parallel: true
    matrix:
      case:
        - { name: colour, draw: "${{ colour }}mword" }
        - { name: dim, draw: "${{ dim }}mword" }
        - { name: italic, draw: "${{ italic }}mword" }
        - { name: line, draw: "${{ line }}mword" }
        - { name: erase, draw: '${{ erase }}m\033[K' }
    terminal: { run: [printf, '\033[${{ case.draw }}'], size: 8x2 }
    steps:
      - still: ${{ case.name }}
)");
  project.accept();
  EXPECT_EQ(golden(project, "erase"), "framegate screen 8x2\ncursor 0 0\n|\n|\n0 0-7 bg=blue\n");
  EXPECT_TRUE(project.run().exited(0));
  const Ran ran = project.run({"--var", "colour=32", "--var", "dim=2", "--var", "italic=3", "--var",
                               "line=4;58;5;2", "--var", "erase=45"});
  ASSERT_TRUE(ran.exited(1));
  EXPECT_THAT(ran.verdicts("stills"), Each(Pair(testing::_, "changed")));
  EXPECT_THAT(ran.output, HasSubstr("'word' went from fg=red to fg=green"));
}

TEST(Terminal, ShowsWhatAPersonSees) {
  const Project project = project_of(R"(
defaults: { terminal: { size: 10x3 } }
scenarios:
  - name: characters
    terminal: { run: [printf, '日e\314\201🙂|\n\033(0lqk\033(B'] }
    steps:
      - expect: { row: 0, column: 5, equals: "|" }
      - still: characters
  - name: scrolled
    terminal: seq 5000; exit 1
    steps:
      - expect: { exit: 1 }
      - still: scrolled
  - name: alternate
    terminal: printf 'shell\033[?1049h\033[Heditor'; stty -echo; read a; printf '\033[?1049l'
    steps:
      - still: alternate
      - press: Enter
      - still: main
)");
  project.accept();
  const std::string header = "framegate screen 10x3\ncursor ";
  EXPECT_EQ(golden(project, "characters"),
            header + "1 3\n|日e\u0301🙂|\n|┌─┐\n|\n0 0-1 wide\n0 2-2 points=2\n0 3-4 wide\n");
  EXPECT_EQ(golden(project, "scrolled"), header + "2 0\n|4999\n|5000\n|\n");
  EXPECT_EQ(golden(project, "alternate"), header + "0 6\n|editor\n|\n|\n");
  EXPECT_EQ(golden(project, "main"), header + "0 5\n|shell\n|\n|\n");
}

TEST(Terminal, SendsInputAsItWasWritten) {
  const Project project = project_of(R"(
scenarios:
  - name: escape
    terminal: perl keys.pl
    steps:
      - press: [Escape, x, Alt+x, Control+c, ArrowUp]
      - expect: { equals: "ready\n^[\nx\n^[x\n^C\n^[[A" }
  - name: text
    terminal: cat
    steps:
      - type: "-l ; \"a\" 'b' $HOME #{x} \\ Enter é日\n"
      - expect: { text: "-l ; \"a\" 'b' $HOME #{x} \\ Enter é日", count: 2 }
      - press: Control+d
      - expect: { exit: 0 }
  - name: modes
    terminal: perl keys.pl modes
    steps:
      - press: ArrowUp
      - paste: "a\nb"
      - mouse: ready
      - mouse: { scroll: { row: 1, column: 2 }, by: -1, modifiers: Control }
      - mouse: { drag: { row: 0, column: 0 }, to: { row: 0, column: 9 } }
      - expect:
          equals: |
            ready
            ^[OA
            ^[[200~a^Mb^[[201~
            ^[[<0;3;1M^[[<0;3;1m
            ^[[<80;3;2M
            ^[[<0;1;1M
            ^[[<32;10;1M
            ^[[<0;10;1m
  - name: long paste
    terminal: stty raw -echo; echo ready; head -c 6000 | wc -c
    steps:
      - wait: ready
      - paste: )" + std::string(6000, 'x') +
                                     R"(
      - expect: "6000"
)");
  project.write("keys.pl", key_reader);
  EXPECT_TRUE(project.run().exited(0));
}

TEST(Terminal, HasTheSizeAskedForInsideTheUsersOwnTmux) {
  const Project project = project_of(R"(
scenarios:
  - name: size
    terminal: { run: 'echo "tmux=$TMUX."; while stty size; do read a; done', size: 133x7 }
    steps:
      - expect: { all: [tmux=., 7 133] }
      - resize: 40x50
      - resize: 300x60
      - press: Enter
      - expect: 60 300
)");
  const std::string socket = project.spare_path();
  const std::string tmux = "tmux -f /dev/null -S " + shell_quote(socket);
  const Child server({.argv = {"sh", "-c", "exec " + tmux + " -D"}});
  project.shell("until " + tmux + " -N new -d -s own cat; do sleep 0.05; done");
  project.shell(tmux + " resize-window -t own -x 50 -y 10");
  const std::string look = tmux + " list-panes -a -F '#S #{pane_width} #{pane_height} #{pane_pid}'";
  const std::string before = project.shell(look);
  for (const char* fence : {"auto", "none"}) {
    EXPECT_TRUE(project.run({"--fence", fence}, {{"TMUX", socket + ",1,0"}, {"TMUX_PANE", "%0"}})
                    .exited(0));
  }
  EXPECT_THAT(before, HasSubstr("own 50 "));
  EXPECT_EQ(project.shell(look), before);
}

TEST(Terminal, WaitsForRest) {
  const Project project = project_of(R"(
defaults: { terminal: { size: 20x2 }, timeout: 60s }
scenarios:
  - name: timer
    parallel: true
    terminal: printf wait; sleep 0.3; printf '\rdone'; cat
    steps: { still: timer }
  - name: work
    parallel: true
    terminal: perl -e '$| = 1; 1 while (times)[0] < 0.1; print "done"; <STDIN>'
    steps: { still: { name: work, rest: 1ms } }
  - name: masked
    parallel: true
    terminal: while :; do printf '\rdone %s' $(date +%N); sleep 0.1; done
    steps:
      - wait: { matches: '\d{9}' }
      - still: { name: masked, mask: { matches: '\d{9}' }, rest: 300ms }
)");
  project.accept();
  EXPECT_THAT(golden(project, "timer"), HasSubstr("|done\n"));
  EXPECT_THAT(golden(project, "work"), HasSubstr("|done\n"));
  EXPECT_THAT(golden(project, "masked"), HasSubstr("|done ░░░░░░░░░\n"));
}

TEST(Terminal, AClockOrAFloodIsUnsettled) {
  const Project project = project_of(R"(
scenarios:
  - name: clock
    terminal: while :; do printf '\r%s' $(date +%N); sleep 0.5; done
    steps:
      - wait: { matches: '\d{9}' }
      - { still: clock, timeout: 1500ms }
  - name: flood
    terminal: trap 'echo stopped' INT; seq 9999999999; cat
    steps:
      - wait: { matches: '^\d{5}' }
      - { still: flood, timeout: 500ms }
      - press: Control+c
      - { expect: stopped, timeout: 60s }
)");
  const Ran ran = project.run({"--update-goldens"});
  ASSERT_TRUE(ran.exited(1));
  EXPECT_THAT(ran.verdicts("stills"), Each(Pair(testing::_, "unsettled")));
  EXPECT_TRUE(ended(ran, "flood", "pass"));
}

TEST(Terminal, TellsWhatWentWrong) {
  const Project project = project_of(R"(
scenarios:
  - { name: wait, terminal: echo hello, steps: { wait: goodbye } }
  - { name: expect, terminal: exit 4, steps: { expect: { exit: 0 } } }
  - { name: style, terminal: echo plain, steps: { expect: { text: plain, style: bold } } }
  - { name: absent, terminal: no-such-program, steps: { still: absent } }
  - { name: crash, terminal: kill -SEGV $$, steps: { still: crash } }
  - { name: mouse, terminal: echo here; cat, steps: { mouse: here } }
  - name: held
    terminal: echo here; cat
    steps: [ { wait: here }, { measure: { name: held_ms, do: { press: a }, until: here } } ]
)");
  const Ran ran = project.run({"--update-goldens"});
  ASSERT_TRUE(ran.exited(3));
  EXPECT_TRUE(ended(ran, "wait", "broken", {"framegate.yaml:3", "goodbye", "0 | hello"}));
  EXPECT_THAT(read_file(ran.folder / plain_text(ran.scenario("wait")["files"][0])),
              HasSubstr("|hello\n"));
  EXPECT_TRUE(ended(ran, "expect", "regression", {"exited with status 4"}));
  EXPECT_TRUE(ended(ran, "style", "regression"));
  EXPECT_TRUE(ended(ran, "absent", "broken", {"could not be run", "not found"}));
  EXPECT_TRUE(ended(ran, "crash", "broken", {"SIGSEGV"}));
  EXPECT_TRUE(ended(ran, "mouse", "broken", {"has not asked for mouse events"}));
  EXPECT_TRUE(ended(ran, "held", "broken", {"holds already"}));
  EXPECT_FALSE(fs::exists(ran.folder / "goldens/crash.screen"));
}

TEST(Terminal, TimesFromTheKeyToTheOutputThatCompletesTheScreen) {
  const Project project = project_of(R"(
scenarios:
  - name: slow
    samples: 1
    terminal: sleep 0.05; echo ready; read a; echo half; sleep 0.1; echo whole; cat
    steps:
      - measure: { name: start_ms, from: start, until: ready, budget: none }
      - measure: { name: key_ms, do: { press: Enter }, until: whole, budget: none }
)");
  const Ran ran = project.run();
  ASSERT_TRUE(ran.exited(0));
  EXPECT_GE(ran.metric("start_ms")["value"], 50);
  EXPECT_GE(ran.metric("key_ms")["value"], 100);
}

}  // namespace
}  // namespace framegate::e2e
