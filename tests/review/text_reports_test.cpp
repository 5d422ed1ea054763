#include <gmock/gmock.h>
#include <pugixml.hpp>

#include "base/text.h"
#include "report/console.h"
#include "report/report.h"
#include "report/wording.h"
#include "sample_results.h"

namespace framegate {
namespace {

using testing::HasSubstr;
using testing::Not;

Results with_odd_text() {
  Results results = sample_results();
  results.scenarios[0].status = Status::broken;
  results.scenarios[0].message = "a.yaml:7: <b>100%</b> | [x](y)\n::notice::hi\x1b[2J\xff]]>";
  conclude(results);
  return results;
}

TEST(TextReports, JunitIsWellFormedAndCounts) {
  pugi::xml_document document;
  const std::string text = junit_report(with_odd_text());
  ASSERT_TRUE(document.load_string(text.c_str()));
  const pugi::xml_node root = document.child("testsuites");
  EXPECT_EQ(root.attribute("tests").as_int(), 7);
  EXPECT_EQ(root.attribute("failures").as_int(), 1);
  EXPECT_EQ(root.attribute("errors").as_int(), 1);
  EXPECT_THAT(document.select_node("//error").node().text().get(), HasSubstr("<b>100%</b>"));
  EXPECT_THAT(text, testing::AllOf(Not(HasSubstr("&#27")), Not(HasSubstr("\xff"))));
}

TEST(TextReports, MarkdownKeepsTextLiteral) {
  const std::string text = markdown_report(with_odd_text());
  EXPECT_THAT(text, HasSubstr(R"(&lt;b&gt;100%&lt;/b&gt; \| \[x\](y)<br>)"));
  EXPECT_THAT(text, HasSubstr("| open_ms |"));
}

TEST(TextReports, MarkdownFitsAJobSummary) {
  Results results = sample_results();
  results.metrics.resize(30'000, results.metrics.at(0));
  const std::string text = markdown_report(results);
  EXPECT_LT(text.size(), 1 << 20);
  EXPECT_THAT(text, HasSubstr("The report has 29000 more metrics."));
}

TEST(TextReports, EachAnnotationIsOneLine) {
  const Strings lines = split(trim(github_annotations(with_odd_text())), '\n');
  ASSERT_EQ(lines.size(), 2);
  EXPECT_TRUE(lines[0].starts_with("::error file=a.yaml,line=7,title=scenario page::")) << lines[0];
  EXPECT_THAT(lines[0], HasSubstr("100%25"));
  EXPECT_TRUE(lines[1].starts_with("::error title=still about%3A changed::")) << lines[1];
}

TEST(TextReports, TheConsoleObeysNothingInAMessage) {
  for (const std::string& line : split(console_report({"run", with_odd_text()}, {}), '\n')) {
    EXPECT_FALSE(trim(line).starts_with("::")) << line;
    EXPECT_THAT(line, Not(HasSubstr("\x1b")));
  }
}

TEST(TextReports, AMovedRendererIsNamedFirst) {
  Results results = sample_results();
  results.run.renderer = {{"chromium", "156"}, {"fonts", "a"}};
  results.stills[1].golden_renderer = {{"chromium", "155"}, {"fonts", "a"}};
  EXPECT_TRUE(
      trim(console_report({"run", results}, {}))
          .starts_with(
              "The renderer is not the one that made the goldens: chromium 155 is now 156."));
}

TEST(TextReports, APairedVerdictGivesItsInterval) {
  const auto phrase = [](double ratio, double low, double high, PairedVerdict verdict) {
    return describe_paired({.paired = Paired{ratio, low, high, 1, verdict}});
  };
  EXPECT_EQ(phrase(1.11, 1.08, 1.14, PairedVerdict::slower), "11% slower (8% to 14%)");
  EXPECT_EQ(phrase(0.8, 0.75, 0.9, PairedVerdict::faster), "20% faster (10% to 25%)");
  EXPECT_EQ(phrase(1.0, 0.9, 1.02, PairedVerdict::unsure), "unsure (-10% to 2.0%)");
}

TEST(TextReports, TheTenthAnnotationCountsTheRest) {
  Results results = sample_results();
  results.stills.resize(26, results.stills.back());
  const Strings lines = split(trim(github_annotations(results)), '\n');
  ASSERT_EQ(lines.size(), 10);
  EXPECT_THAT(lines.back(), HasSubstr("16 more failures"));
}

TEST(TextReports, TheNextCommandRecordsOnlyWhatFailed) {
  Results results = sample_results();
  results.metrics[1].rule = {};
  results.orphans = {{"old.png", ""}};
  conclude(results);
  EXPECT_THAT(console_report({"run", results}, {}),
              testing::AllOf(HasSubstr(" --budgets --exactly=size\n"),
                             testing::ContainsRegex("orphans: [^\n]* --prune\n")));
}

}  // namespace
}  // namespace framegate
