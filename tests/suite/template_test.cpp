#include "suite/template.h"

#include <gmock/gmock.h>

#include <cstdio>

#include "base/error.h"
#include "suite/fill.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;

std::string filled(std::string_view text, Kind kind, const Json& value) {
  return fill_text(text, kind, Scope(Json::object({{"v", value}}))).value();
}

std::string shell_output(const std::string& line) {
  // NOLINTNEXTLINE(bugprone-command-processor): the shell is the judge of our quoting.
  FILE* pipe = ::popen(line.c_str(), "r");
  std::string output(4096, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), pipe));
  ::pclose(pipe);
  return output;
}

TEST(Templates, AValueIsOneWordOfAShellLineInAnyQuotes) {
  for (const std::string value :
       {"", "two  words", "*", "it's \"so\"", "$(echo a) `echo b` $HOME; echo c", "a\nb\\", "~",
        "#", "${{ v }}"}) {
    for (const char* use :
         {"${{ v }}", "\"${{ v }}\"", "'${{ v }}'", R"sh("$(printf %s ${{ v }})")sh",
          R"sh("$(printf '%s' "${{ v }}")")sh"}) {
      EXPECT_EQ(shell_output(filled(std::string("printf '<%s>' ") + use, Kind::shell, value)),
                "<" + value + ">")
          << use;
    }
  }
}

TEST(Templates, AnApostropheInACommentOpensNoQuote) {
  EXPECT_EQ(shell_output(filled("# it's\nprintf %s a#'${{ v }}' ${{ v }}", Kind::shell, "b c")),
            "a#b cb c");
  EXPECT_EQ(filled("// it's\n/* \" */ f(${{ v }}, '//${{ v }}')", Kind::script, "a"),
            "// it's\n/* \" */ f(\"a\", '//a')");
}

TEST(Templates, AValueIsPlainTextInAHereDocument) {
  const std::string value = "a \"b\"\nEND\n$(echo c)";
  EXPECT_EQ(
      shell_output(filled("cat <<END\nit's ${{ v }}\nEND\nprintf %s ${{ v }}", Kind::shell, value)),
      "it's " + value + "\n" + value);
  EXPECT_EQ(shell_output(filled("cat <<'END'\n${{ v }}\nEND", Kind::shell, 8080)), "8080\n");
  EXPECT_THROW(filled("cat <<'END'\n${{ v }}\nEND", Kind::shell, value), BadInput);
}

TEST(Templates, AValueIsEscapedInAQueryAndLeftAloneBeforeIt) {
  EXPECT_EQ(filled("/find?q=${{ v }}&n=1", Kind::url, "a&b #c"), "/find?q=a%26b%20%23c&n=1");
  EXPECT_EQ(filled("${{ v }}/a", Kind::url, "http://h:1"), "http://h:1/a");
}

TEST(Templates, AValueIsOneNameOrStringOfASelector) {
  EXPECT_EQ(filled("[title='${{ v }}']", Kind::selector, "a'], b"),
            R"([title='a\27 \5d \2c \20 b'])");
  EXPECT_EQ(filled("#${{ v }}", Kind::selector, 12), R"(#\31 2)");
  EXPECT_EQ(filled("li:nth-child(${{ v }})", Kind::selector, 12), "li:nth-child(12)");
  EXPECT_EQ(filled("${{ v }}", Kind::selector, "ul > li"), "ul > li");
}

TEST(Templates, AValueIsALiteralOfAScript) {
  EXPECT_EQ(filled("f(${{ v }})", Kind::script, "a\");"), R"(f("a\u0022\u0029\u003b"))");
  EXPECT_EQ(filled("f('${{ v }}')", Kind::script, "a'"), R"(f('a\u0027'))");
  EXPECT_EQ(filled("f(`${{ v }}`)", Kind::script, "${a}"), R"(f(`\u0024\u007ba\u007d`))");
  EXPECT_EQ(filled("n > ${{ v }}", Kind::script, 3), "n > 3");
}

TEST(Templates, AValueIsLiteralInAPattern) {
  EXPECT_EQ(filled("^${{ v }}$", Kind::pattern, "a.b"), R"(^a\x2eb$)");
}

TEST(Templates, AnExtraDollarKeepsTheBraces) {
  EXPECT_EQ(filled("$${{ v }} ${{v}}", Kind::text, 1), "${{ v }} 1");
}

TEST(Templates, ALoneValueKeepsItsTypeInData) {
  const Scope scope(Json::object({{"v", {{"n", 3}}}}));
  EXPECT_EQ(fill(shape::any(), Json({"${{ v }}", "${{ v.n }}", "n${{ v.n }}"}), scope),
            Json::parse(R"([{"n": 3}, 3, "n3"])"));
}

}  // namespace
}  // namespace framegate
