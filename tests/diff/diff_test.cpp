#include <gmock/gmock.h>
#include <sys/wait.h>

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "tests/image/canvas/canvas.h"

namespace framegate::image {
namespace {

using testing::HasSubstr;

class Diff : public testing::Test {
 protected:
  Diff() {
    put("a.png", plain);
    put("b.png", marked);
  }

  void put(const std::string& name, const std::string& bytes) { write_file(path(name), bytes); }
  fs::path path(const std::string& name) const { return folder_.path() / name; }

  int run(const std::string& arguments) {
    const auto line = fmt::format("cd {} && {} diff {} >out 2>err", shell_quote(path("").string()),
                                  shell_quote(FRONT), arguments);
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
    out = read_file(path("out"));
    err = read_file(path("err"));
    return WEXITSTATUS(status);
  }

  const std::string plain = Canvas(80, 60).png();
  const std::string marked = Canvas(80, 60).fill({30, 30, 10, 10}, rgb(0xcbcbcb)).png();
  std::string out;
  std::string err;

 private:
  TemporaryFolder folder_;
};

TEST_F(Diff, GivesAVerdictOnTwoFiles) {
  EXPECT_EQ(run("a.png b.png"), 1);
  EXPECT_EQ(out, "changed: 100 pixels differ\n");
  EXPECT_EQ(run("a.png b.png --rule playwright"), 0);
  EXPECT_EQ(out, "same\n");
  EXPECT_EQ(run("a.png b.png --rule playwright --threshold 0.1"), 1);
  EXPECT_EQ(run("a.png b.png --max-pixels 100"), 0);
  put("tall.png", Canvas(80, 61).png());
  EXPECT_EQ(run("tall.png a.png"), 1);
  EXPECT_THAT(out, HasSubstr("was 80x61 and is 80x60"));
}

TEST_F(Diff, ExplainsAsJsonAndAsAnImage) {
  EXPECT_EQ(run("a.png b.png --json --out new/diff.png"), 1);
  EXPECT_TRUE(json_matches(parse_json(out, "output"), Json::parse(R"({
    "verdict": "changed", "pixels": 100, "diff": "new/diff.png",
    "regions": [{"kind": "recoloured", "x": 30, "y": 30, "width": 10, "height": 10, "pixels": 100,
                 "from": "#ffffff", "to": "#cbcbcb",
                 "description": "recoloured from #ffffff to #cbcbcb"}]})")))
      << out;
  EXPECT_TRUE(read_with_libpng(read_file(path("new/diff.png"))));
}

TEST_F(Diff, ReportsEveryFileOfTwoFolders) {
  for (const std::string name : {"same.png", "deep/changed.PNG", "bad.png"}) {
    put("old/" + name, plain);
    put("new/" + name, name[0] == 's' ? plain : name[0] == 'd' ? marked : "");
  }
  put("old/gone.png", plain);
  put("new/fresh.png", plain);
  put("new/notes.txt", "");
  EXPECT_EQ(run("old new/"), 2);
  EXPECT_EQ(out,
            "error    new/bad.png: the file is empty. Restore it, or capture it again.\n"
            "changed  deep/changed.PNG: 100 pixels differ\n"
            "added    fresh.png\n"
            "missing  gone.png\n"
            "5 files: 1 same, 1 changed, 1 added, 1 missing, 1 error\n");

  put("new/bad.png", plain);
  EXPECT_EQ(run("old new --json --out diffs"), 1);
  EXPECT_EQ(parse_json(out, "output")["files"][1]["diff"], "diffs/deep/changed.PNG");
  EXPECT_TRUE(fs::exists(path("diffs/deep/changed.PNG")));
  EXPECT_EQ(run("old old"), 0);
}

TEST_F(Diff, RefusesWrongCallsAndKeepsItsInputs) {
  fs::create_directories(path("empty"));
  fs::create_symlink("b.png", path("link.png"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a.png", "B is required"},
      {"a.png none.png", "none.png: No such file"},
      {"a.png empty", "two files, or two folders"},
      {"empty empty", "holds a .png"},
      {"a.png b.png --rule odd", "default, playwright or exact"},
      {"a.png a.png --threshold 2", "from 0 to 1"},
      {"a.png a.png --threshold nan", "from 0 to 1"},
      {"a.png b.png --max-pixels -1", "negative"},
      {"a.png b.png --out ./a.png", "would write over a.png"},
      {"a.png link.png --out b.png", "would write over link.png"},
      {"a.png b.png --out empty", "is not a file"},
      {"empty empty/ --out empty/diffs", "would write into"},
  };
  for (const auto& [arguments, cause] : cases) {
    EXPECT_EQ(run(arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(cause));
  }
  EXPECT_EQ(read_file(path("a.png")), plain);
  EXPECT_EQ(read_file(path("b.png")), marked);
}

}  // namespace
}  // namespace framegate::image
