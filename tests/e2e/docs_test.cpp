#include "base/text.h"
#include "project.h"

namespace framegate::e2e {
namespace {

// The YAML blocks of a page that are whole suites.
std::vector<std::string> suites_in(const std::string& page) {
  constexpr std::string_view opening = "```yaml\n";
  std::vector<std::string> suites;
  for (size_t at = 0; (at = page.find(opening, at)) != std::string::npos;) {
    at += opening.size();
    const std::string block = page.substr(at - 1, page.find("```", at) - at + 1);
    if (block.find("\nscenarios:") != std::string::npos) {
      suites.push_back(block);
    }
  }
  return suites;
}

TEST(Docs, EverySuiteShownLoads) {
  size_t loaded = 0;
  for (const char* pages : {"*.md", "docs/*.md"}) {
    for (const fs::path& page : find_files(FRAMEGATE_SOURCE, pages)) {
      for (const std::string& suite : suites_in(read_file(page))) {
        const Project project;
        project.write("framegate.yaml", suite);
        EXPECT_TRUE(project.framegate({"scope"}).exited(0)) << page;
        ++loaded;
      }
    }
  }
  EXPECT_GE(loaded, 7);
}

TEST(Docs, TheReferenceIsCurrent) {
  EXPECT_TRUE(Project().framegate({"schema", "reference"}).output ==
              read_file(fs::path(FRAMEGATE_SOURCE) / "docs/reference.md"))
      << "Write it again: build/framegate schema reference > docs/reference.md";
}

TEST(Docs, NameEveryOptionOfRunAndApprove) {
  const std::string page = read_file(fs::path(FRAMEGATE_SOURCE) / "docs/commands.md");
  for (const char* command : {"run", "approve"}) {
    for (const std::string& line : split(Project().framegate({command, "--help"}).output, '\n')) {
      if (trim(line).starts_with("--")) {
        EXPECT_THAT(page, testing::HasSubstr("| `" + split(trim(line), ' ')[0]));
      }
    }
  }
}

}  // namespace
}  // namespace framegate::e2e
