// The reference suite on a copy of the reference app, with one fault planted at a time.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/e2e/outcomes.h"

namespace framegate::e2e {
namespace {

using testing::ElementsAre;
using Names = std::vector<std::string>;

class Reference : public testing::Test {
 protected:
  // Records these scenarios, or all. Times get room for the other tests that run beside this one.
  void accept(const Names& scenarios = {}) {
    const fs::path built = fs::path(FRAMEGATE_PROGRAM).parent_path() / "seed";
    fs::create_directories(project_.path() / "build/seed");
    for (const char* part : {"switchyardd", "switchyard", "switchyard-seed", "web", "programs"}) {
      fs::copy(built / part, project_.path() / "build/seed" / part, fs::copy_options::recursive);
    }
    fs::copy(fs::path(FRAMEGATE_SOURCE) / "framegate.yaml", project_.path());
    project_.edit("framegate.yaml", "time_scale: 2", "time_scale: 20");
    for (const std::string& name : scenarios) {
      arguments_.insert(arguments_.end(), {"--only", name});
    }
    project_.accept(arguments_);
  }

  void append(const std::string& file, const std::string& text) const {
    project_.write("build/seed/" + file, project_.read("build/seed/" + file) + text);
  }

  // A delay that no machine can make up for.
  double seconds_past_budget(const std::string& metric) const {
    const Json entry = parse_json(project_.read("budgets/baselines.json"), "baselines").at(metric);
    return (entry.at("baseline").get<double>() + entry.at("margin").get<double>()) * 20 / 1000;
  }

  // Every scenario, still and metric that does not pass.
  Names failures(int status = 1, const Environment& env = {}) {
    ran_ = project_.run(arguments_, env);
    EXPECT_TRUE(ran_.exited(status));
    Names names;
    for (const char* list : {"scenarios", "stills", "metrics"}) {
      for (const Json& part : ran_.results.at(list)) {
        if (part.at("status") != "pass") {
          names.push_back(part.at("name"));
        }
      }
    }
    return names;
  }

  Project project_;
  Arguments arguments_ = {"--no-build", "--samples", "1"};
  Ran ran_;
};

TEST_F(Reference, AMovedButtonFailsItsStillsUntilTheyAreApproved) {
  accept();
  project_.shell("git init -q && git add goldens && git commit -qm goldens");
  append("web/app.css", "#prompt footer .primary { translate: 0 3px }");
  const Names moved = failures();
  EXPECT_THAT(moved, testing::SizeIs(6));
  EXPECT_THAT(moved, testing::Each(testing::StartsWith("form/prompt")));
  EXPECT_GE(ran_.verdicts("stills").size(), 120);

  arguments_.insert(arguments_.end(), {"--only", "forms"});
  EXPECT_THAT(failures(0, {{"AF_UPDATE_GOLDENS", "1"}}), ElementsAre());
  ASSERT_TRUE(project_.framegate({"approve", ran_.folder}).exited(0));
  EXPECT_THAT(failures(0), ElementsAre());
  EXPECT_EQ(
      project_.shell("git diff --name-only | grep -c form/prompt; git diff --name-only | wc -l"),
      "6\n6\n");
}

TEST_F(Reference, AMissingGolden) {
  accept({"notices"});
  fs::remove(project_.path() / "goldens/notice/lost-dark.png");
  EXPECT_THAT(failures(), ElementsAre("notice/lost-dark"));
  EXPECT_EQ(ran_.still("notice/lost-dark")["verdict"], "missing");
}

TEST_F(Reference, ASlowEcho) {
  accept({"web"});
  append("web/app.js", fmt::format(R"(const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (bytes) {{
  bytes[0] == 126 ? setTimeout(() => send.call(this, bytes), {} * 1000) : send.call(this, bytes);
}};)",
                                   seconds_past_budget("echo_ms")));
  project_.edit("framegate.yaml", "defaults:", "defaults:\n  timeout: 2m");
  EXPECT_THAT(failures(), ElementsAre("echo_ms"));
}

TEST_F(Reference, ASlowTui) {
  accept({"overlay", "web"});
  project_.shell("mv build/seed/switchyard build/seed/fast");
  project_.write("build/seed/switchyard", fmt::format(R"(#!/bin/sh
build/seed/fast "$@" | perl -e 'while (sysread STDIN, $_, 1e6) {{
  select undef, undef, undef, {} if /close/; syswrite STDOUT, $_ }}')",
                                                      seconds_past_budget("frame_ms")));
  project_.shell("chmod +x build/seed/switchyard");
  EXPECT_THAT(failures(), ElementsAre("frame_ms"));
}

TEST_F(Reference, ABundleThatIsSixPercentLarger) {
  accept({"bundle"});
  const size_t size = project_.read("build/seed/web/app.js").size() +
                      project_.read("build/seed/web/app.css").size();
  append("web/app.js", std::string(size * 4 / 100, ' '));
  EXPECT_THAT(failures(0), ElementsAre());
  append("web/app.js", std::string(size * 2 / 100, ' '));
  EXPECT_THAT(failures(), ElementsAre("raw_bytes"));
}

TEST_F(Reference, ARailThatIsRebuiltOnResync) {
  accept({"audit", "direct-link", "silent-terminal"});
  append("web/app.js", R"(document.querySelector(".connection").addEventListener("click", () => {
  for (const row of document.querySelectorAll(".row")) row.replaceWith(row.cloneNode(true));
});)");
  EXPECT_THAT(failures(), ElementsAre("audit"));
  EXPECT_TRUE(ended(ran_, "audit", "regression", {"996 unchanged rows were taken out"}));
}

TEST_F(Reference, ARowThatIsNotTheSnapshots) {
  accept({"audit"});
  project_.edit(
      "framegate.yaml", "      - audit:\n",
      R"(      - eval: document.querySelector("[data-id=seed-00500]").dataset.id = "seed-other"
      - audit:
)");
  EXPECT_THAT(failures(), ElementsAre("audit"));
  EXPECT_TRUE(ended(ran_, "audit", "regression", {"lacks \"seed-00500\""}));
}

TEST_F(Reference, ALateBanner) {
  accept({"web"});
  append("web/app.js", R"(new MutationObserver((_, observer) => {
  if (!document.querySelector(".xterm")) return;
  observer.disconnect();
  const banner = document.createElement("aside");
  banner.style.height = "60px";
  document.body.prepend(banner);
}).observe(document, { childList: true, subtree: true });)");
  EXPECT_THAT(failures(), ElementsAre("load_shift"));
}

TEST_F(Reference, ADaemonThatDies) {
  accept({"web"});
  project_.edit("framegate.yaml", "      - press: Control+u\n",
                "      - run: pkill -KILL -x switchyardd\n      - press: Control+u\n");
  EXPECT_THAT(failures(3), testing::Contains("web"));
  EXPECT_TRUE(ended(ran_, "web", "broken", {"'app'", "status 137"}));
}

}  // namespace
}  // namespace framegate::e2e
