#include "base/text.h"
#include "small_language.h"

namespace framegate {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Mistakes, AllAreShownAtOnceWithLineCaretAndNearestName) {
  EXPECT_EQ(mistakes_of(R"(golden: pictures
vars: { count: 3 }
scenarios:
  - name: home
    browser: { theme: drak, viewport: wide }
    steps:
      - clik: .save
      - type: é ${{ cuont }}
      - still: { name: é, hdie: .clock }
)"),
            R"(framegate.yaml:1:1: unknown key 'golden'. Did you mean 'goldens'?
    golden: pictures
    ^
framegate.yaml:5:23: 'drak' is not one of: light, dark. Did you mean 'dark'?
        browser: { theme: drak, viewport: wide }
                          ^
framegate.yaml:5:39: 'wide' is not a size such as 1440x900, of at most 16384 a side
        browser: { theme: drak, viewport: wide }
                                          ^
framegate.yaml:7:9: unknown step 'clik'. Did you mean 'click'?
          - clik: .save
            ^
framegate.yaml:8:15: there is no value named 'cuont' here. Did you mean 'count'?
          - type: é ${{ cuont }}
                  ^
framegate.yaml:9:27: unknown key 'hdie'. Did you mean 'hide'?
          - still: { name: é, hdie: .clock }
                              ^
6 mistakes in the suite; nothing was run)");
}

TEST(Mistakes, AMatrixRepeatsNone) {
  EXPECT_THAT(mistakes_of(with_steps("- clik: a") + "  matrix: { n: [1, 2, 3] }"),
              testing::EndsWith("\n1 mistake in the suite; nothing was run"));
}

TEST(Mistakes, AnIdThatYamlTakesForACommentGetsAHint) {
  EXPECT_EQ(mistakes_of(with_steps("- click: #login")),
            R"(framegate.yaml:5:5: a value is missing. YAML reads #login as a comment: )"
            R"(write "#login", with quotes.
      - click: #login
        ^
1 mistake in the suite; nothing was run)");
  for (const char* step : {"- click: { css: #login }", "- click:\n    css: #login",
                           "- still: { name: a, hide: [ #login ] }", "- click: form #login"}) {
    EXPECT_THAT(mistakes_of(with_steps(step)), HasSubstr("write \"")) << step;
  }
  for (const char* step : {"- click: form # a comment", "- click: form #saves it",
                           "- click: 'form #login'", "- click: form#login"}) {
    EXPECT_EQ(mistakes_of(with_steps(step)), "") << step;
  }
}

TEST(Mistakes, ATemplateInsideBracesGetsAHint) {
  for (const char* step : {"- click: { css: ${{ root }} }", "- run: [echo, ${{ root }}/a]",
                           "- still: { name: a-${{ root }}, hide: b }"}) {
    EXPECT_THAT(mistakes_of(with_steps(step)),
                testing::AllOf(StartsWith("framegate.yaml:5:"),
                               HasSubstr("put quotes around a value that holds ${{ }}")))
        << step;
  }
}

TEST(Mistakes, EachKindNamesItsCause) {
  const std::string one = with_steps("- type: a");
  const std::string command = "scenarios: [{ name: a, steps: [run: a] }]\n";
  const Files cases = {
      {"", "has no scenario"},
      {"- a", "a suite is a map"},
      {one + "scenarios: []", "'scenarios' is given twice"},
      {one + "---\n" + one, "one document"},
      {"time_scale:\u00a02\nvars:\n  a: 1", "1:12: this is a no-break space"},
      {"vars:\n\ta: 1", "Indent with spaces"},
      {std::string("\xff\xfes\0c\0", 6), "save it as UTF-8"},
      {with_steps("- type: caf\xe9"), "5:14: this is not UTF-8 text"},
      {"scenarios: [{ steps: [run: a] }]", "'name' is missing"},
      {"scenarios: [{ name: a, steps: [] }]", "at least one step"},
      {"scenarios: [{ name: a, steps: [click: a] }]", "needs a scenario with `browser`"},
      {with_steps("- type: a\n  click: b"), "'click' cannot stand beside 'type'"},
      {with_steps("- type: [a]"), "a single value, not a list"},
      {with_steps("- type: ${{ a"), "never closed"},
      {with_steps("- type: a\n  timeout: 5"), "not a duration such as"},
      {with_steps("- still: a\n- still: A"), "'A' collides with 'a' at framegate.yaml:5"},
      {with_steps("- measure: a\n- measure: a"), "the metric 'a' collides"},
      {with_steps("- measure: { name: r, ratio: [b, c] }"), "no measured metric 'b'"},
      {with_steps("- still: a") + "  matrix: { n: [1, 2] }", "put a matrix or flow value"},
      {one + "  terminal: { run: a }", "not both"},
      {one + "  parallel: yes", "neither true nor false"},
      {one + "  smoke: { n: 1 }", "there is no var 'n'"},
      {one + "  fixture: true\n  samples: 2", "a fixture runs once"},
      {one + "  samples: ${{ now }}", "needed before the run"},
      {one + "- { name: A, steps: [run: a] }", "the scenario 'A' collides"},
      {command + "vars: { root: a }", "the name 'root' is taken"},
      {command + "setup: [measure: a]", "only a scenario can measure"},
      {command + "services: { a: { run: a, needs: c } }", "there is no service 'c'"},
      {command + "services: { a: { run: a, needs: b }, b: { run: b, needs: a } }",
       "services wait for each other: a, b, a"},
      {command + "fence: { memory: lots }", "such as 512MiB"},
  };
  for (const auto& [suite, cause] : cases) {
    EXPECT_THAT(mistakes_of(suite), HasSubstr(cause)) << suite;
  }
}

TEST(Limits, DeepNestingIsRefused) {
  EXPECT_THAT(mistakes_of("vars: { a: " + std::string(100'000, '[')), HasSubstr("more than 64"));
}

TEST(Limits, AliasesThatMultiplyAreRefused) {
  std::string suite = "x-0: &a0 [1, 2]\n";
  for (int level = 1; level < 40; ++level) {
    suite += fmt::format("x-{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  }
  EXPECT_THAT(mistakes_of(suite), HasSubstr("more than 1000000 values"));
  EXPECT_THAT(mistakes_of("vars: &a { b: *a }"), HasSubstr("inside what it names"));
}

TEST(Limits, VarsThatMultiplyAreRefused) {
  const std::string suite = with_steps("- type: a") + "vars:\n  a: " + std::string(100'000, 'x');
  const std::string uses = join(std::vector<std::string>(200, "'${{ a }}'"), ", ");
  EXPECT_THAT(mistakes_of(suite + "\n  b: [" + uses + "]"), HasSubstr("past the limit"));
  EXPECT_THAT(mistakes_of(suite + "\n  b: \"" + uses + "\""), HasSubstr("past the limit"));
}

TEST(Limits, ALargeFileOrMatrixIsRefused) {
  EXPECT_THAT(mistakes_of(std::string(5 << 20, '#')), HasSubstr("limit of 4 MiB"));
  std::string suite = with_steps("- type: a") + "  matrix:\n";
  for (const char axis : std::string("abcdefghij")) {
    suite += fmt::format("    {}: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n", axis);
  }
  EXPECT_THAT(mistakes_of(suite), HasSubstr("more than 20000 combinations"));
}

TEST(Limits, FlowsThatMultiplyAreRefused) {
  std::string suite =
      with_steps("- use: f9") + "flows:\n  f0: [type: " + std::string(5000, 'x') + "]\n";
  for (int level = 1; level <= 9; ++level) {
    suite += fmt::format("  f{}: [{}]\n", level,
                         join(std::vector(9, fmt::format("use: f{}", level - 1)), ", "));
  }
  EXPECT_THAT(mistakes_of(suite), HasSubstr("more than 2000000 values"));
}

TEST(Limits, LongTextInAMatrixIsRefused) {
  EXPECT_THAT(mistakes_of(with_steps("- type: " + std::string(3 << 20, 'x')) +
                          "  matrix: { a: [1, 2, 3, 4, 5, 6, 7], b: [1, 2, 3, 4, 5, 6, 7] }"),
              HasSubstr("more than 2000000 values"));
}

}  // namespace
}  // namespace framegate
