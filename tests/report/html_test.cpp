#include "report/html.h"

#include <gmock/gmock.h>

#include "base/json.h"
#include "base/text.h"
#include "report/site.h"
#include "report/trends.h"
#include "review/check.h"
#include "tests/report/sample/sample.h"

namespace framegate {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// As a browser reads it: up to the first "<".
Json data_in(const std::string& page) {
  const size_t start = page.find('>', page.find("id=\"data\"")) + 1;
  return Json::parse(page.substr(start, page.find('<', start) - start));
}

Labels labels_of(const Json& pairs) {
  Labels labels;
  for (const Json& pair : pairs) {
    labels[pair[0]] = plain_text(pair[1]);
  }
  return labels;
}

class Html : public testing::Test {
 protected:
  Json data() const { return data_in(html_report(run_)); }

  // The names in each entry of the review.
  Strings review() const {
    const Json all = data();
    Strings entries;
    for (const Json& entry : all["review"]) {
      Strings names;
      for (const size_t index : entry.value("stills", std::vector<size_t>())) {
        names.push_back(run_.results.stills[index].name);
      }
      entries.push_back(entry.contains("metric") ? run_.results.metrics[entry["metric"]].name
                                                 : entry.value("title", join(names, " ")));
    }
    return entries;
  }

  TemporaryFolder folder_;
  RunFolder run_ = failing_run(folder_.path() / "run");
};

TEST_F(Html, ListsEachFailureAndTheSameChangeOnce) {
  EXPECT_THAT(review(), ElementsAre("scenario search", "inbox", "settings profile pages",
                                    "sessions", odd_name, "clock", "open_ms", "bundle_bytes"));
}

TEST_F(Html, GroupsOnlyWhatAgreesInEveryRegion) {
  auto& stills = run_.results.stills;
  const RegionResult text{10, 10, 40, 12, "changed", "changed", "h1", 80};
  for (const size_t index : {1, 2, 3}) {
    stills[index].regions.push_back(text);
  }
  stills[2].regions.back().y += 100;
  stills[3].regions.back().pixels += 1;
  EXPECT_THAT(review(), AllOf(Contains("settings profile"), Contains("pages")));
}

TEST_F(Html, ApprovesByArgumentsThatPickOneThing) {
  const Labels arguments = labels_of(data()["approvals"]);
  EXPECT_EQ(arguments.at("inbox"), "--only inbox");
  EXPECT_EQ(arguments.at("bundle_bytes"), "--only bundle_bytes");
  EXPECT_EQ(arguments.at("pages"), "--exactly=pages");
  EXPECT_EQ(arguments.at(odd_name), "--exactly=" + shell_quote(odd_name));
  EXPECT_FALSE(arguments.contains("clock") || arguments.contains("open_ms"));
  run_.results.run.options.smoke = true;
  EXPECT_THAT(data()["approvals"], IsEmpty());
}

TEST_F(Html, KeepsNamesAndLogsAsData) {
  EXPECT_THAT(html_report(run_), AllOf(Not(HasSubstr("<img src=x")), Not(HasSubstr("<h1>/*"))));
  EXPECT_EQ(data()["results"]["stills"][5]["name"], odd_name);
  EXPECT_THAT(labels_of(data()["attachments"]["texts"]).at("app.log"),
              HasSubstr("</script><h1>/*script*/\ufffd"));
}

TEST_F(Html, HoldsBothEndsOfALongLog) {
  write_file(run_.path / "app.log", "first\n" + std::string(1 << 20, '.') + "last\n");
  const std::string text = labels_of(data()["attachments"]["texts"]).at("app.log");
  EXPECT_TRUE(text.starts_with("first\n") && text.ends_with("last\n"));
  EXPECT_LT(text.size(), 13'000U);
}

TEST_F(Html, ReadsNothingOutsideTheRunFolder) {
  write_file(folder_.path() / "private.log", "not for the report");
  fs::create_symlink("../private.log", run_.path / "link.log");
  run_.results.files = {"../private.log", "link.log", "absent.log"};
  EXPECT_THAT(html_report(run_), Not(HasSubstr("not for the report")));
}

TEST_F(Html, GivesAScreenAsRunsThatKeepTheirColumns) {
  const Json attached = data()["attachments"];
  const Json screen = Json::parse(labels_of(attached["screens"]).at("expected/sessions.screen"));
  const Json& runs = attached["rows"][screen["rows"][1].get<size_t>()];
  EXPECT_EQ(runs[1][1], "Saved");
  EXPECT_EQ(attached["styles"][runs[1][2].get<size_t>()]["ink"], 0x00cd00);
  EXPECT_EQ(runs[3][1], "漢");
  EXPECT_EQ(runs[3][0], 2);
}

class Site : public testing::Test {
 protected:
  RunFolder night(int number) const {
    return nightly_run(folder_.path() / std::to_string(number), number);
  }
  fs::path out() const { return folder_.path() / "site"; }

  TemporaryFolder folder_;
};

TEST_F(Site, TrendsGoIntoTheNewestReportAndSayWhatMoved) {
  const fs::path page = write_trends({night(4), night(6), night(3)});
  EXPECT_EQ(page, folder_.path() / "6/report.html");
  const Json trends = data_in(read_file(page))["trends"];
  EXPECT_EQ(trends["runs"][0]["report"], "../3/report.html");
  EXPECT_THAT(trends["runs"][1]["moved"], ElementsAre("chromium 155 is now 156"));
  EXPECT_THAT(trends["runs"][2]["moved"].get<Strings>(), ElementsAre(HasSubstr("4 cores")));
  EXPECT_EQ(trends["series"][2]["points"][0]["value"], 46'360);

  RunInfo edited = night(1).results.run;
  edited.suite_hash = "other";
  EXPECT_THAT(what_moved(night(1).results.run, edited), ElementsAre("the suite changed"));
  EXPECT_THROW(write_trends({night(1), night(1)}), BadInput);
}

TEST_F(Site, HoldsAWholeCopyOfEachRun) {
  const Json trends = data_in(read_file(write_site({night(1), night(2)}, out())))["trends"];
  const fs::path report = out() / trends["runs"][1]["report"].get<std::string>();
  EXPECT_EQ(data_in(read_file(report))["results"]["run"]["id"], "run-2");
  const RunFolder copy = read_checked_run(report.parent_path());
  EXPECT_THAT(damaged_files(copy), IsEmpty());
  EXPECT_THAT(unpublishable(copy.results), IsEmpty());
  EXPECT_THROW(write_site({night(3)}, out()), BadInput);
}

TEST_F(Site, RefusesBytesThatDifferAtOneCommitButNotTimes) {
  const RunFolder first = night(1);
  RunFolder again = night(2);
  again.results.run.commit = first.results.run.commit;
  EXPECT_THAT([&] { write_site({first, again}, out()); },
              testing::ThrowsMessage<BadInput>(
                  AllOf(HasSubstr("bundle_bytes"), HasSubstr("46,040 B"), HasSubstr("46,160 B"))));
  EXPECT_FALSE(fs::exists(out()));
  again.results.metrics[2] = first.results.metrics[2];
  EXPECT_THAT(disagreements({first, again}), IsEmpty());
}

}  // namespace
}  // namespace framegate
