#include "small_language.h"

namespace framegate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string over(const std::string& matrix, const std::string& still) {
  return with_steps("- still: " + still) + "  matrix: " + matrix + "\n";
}

TEST(Matrix, GivesEachCombinationButTheExcluded) {
  const Plan plan = load(over("{ theme: [light, dark], n: [1, 2], exclude: { theme: dark, n: 1 } }",
                              "${{ theme }}-${{ n }}"));
  EXPECT_THAT(scenario_names(plan), ElementsAre("a [light, 1]", "a [light, 2]", "a [dark, 2]"));
  EXPECT_THAT(still_names(plan), ElementsAre("light-1", "light-2", "dark-2"));
  EXPECT_EQ(plan.scenarios[2].family, "a");
  EXPECT_THAT(mistakes_of(over("{ n: [1], exclude: { m: 1 } }", "a")),
              HasSubstr("excludes no combination"));
  EXPECT_THAT(mistakes_of(over("{ n: [] }", "a")), HasSubstr("'n' has no values"));
}

TEST(Matrix, ValuesMayBeMapsOrComeFromAVar) {
  const std::string phones = "vars: { phones: [{ name: small, w: 320 }, { name: big, w: 430 }] }\n";
  const Plan plan = load(phones + over("{ phone: '${{ phones }}' }", "${{ phone.w }}"));
  EXPECT_THAT(scenario_names(plan), ElementsAre("a [small]", "a [big]"));
  EXPECT_THAT(still_names(plan), ElementsAre("320", "430"));
  const std::string but_one = "{ phone: '${{ phones }}', exclude: { phone: { name: big } } }";
  EXPECT_THAT(scenario_names(load(phones + over(but_one, "a"))), ElementsAre("a [small]"));
  EXPECT_THAT(mistakes_of(phones + over("{ phone: '${{ phones }}' }", "${{ phone.nmae }}")),
              HasSubstr("Did you mean 'phone.name'?"));
}

TEST(Matrix, ReadsAList) {
  const Files list = {{"pages.txt", "\xEF\xBB\xBF# Pages\r\nhome\r\n\r\n ${{ x }} \r\nold\r\n"}};
  EXPECT_THAT(still_names(load(over("{ p: { list: pages.txt, skip: o* } }", "${{ p }}"), list)),
              ElementsAre("home", "${{ x }}"));
}

TEST(Matrix, ReadsASitemapAndItsIndex) {
  const Files maps = {
      {"index.xml",
       "<sitemapindex><sitemap><loc>https://a.test/m.xml</loc></sitemap></sitemapindex>"},
      {"m.xml", R"(<urlset><url><loc>https://a.test</loc></url>
        <url><loc> https://a.test/docs/a?x=1&amp;y=2 </loc></url>
        <url><loc>https://a.test/docs-b</loc></url><url><loc>https://a.test/docs/b</loc></url>
        <url><loc>https://a.test/docs/B/</loc></url><url><loc>https://a.test/.well/</loc></url>
        <url><loc>https://a.test/</loc></url></urlset>)"},
      {"cut.xml", "<urlset><url>"}};
  const Plan plan = load(over("{ p: { sitemap: index.xml } }", "${{ p.id }}"), maps);
  EXPECT_THAT(still_names(plan),
              ElementsAre("index", "docs-a-x-1-y-2", "docs-b", testing::StartsWith("docs-b-"),
                          testing::StartsWith("docs-B-"), "well"));
  EXPECT_EQ(plan.scenarios[1].values["p"]["path"], "/docs/a?x=1&y=2");
  EXPECT_THAT(mistakes_of(over("{ p: { sitemap: cut.xml } }", "a"), maps),
              HasSubstr("cut.xml is not valid XML"));
}

TEST(Matrix, ReadsStoriesAndLeavesOutDocs) {
  const Files index = {{"index.json", R"({"v": 5, "entries": {
    "button--docs": {"type": "docs"},
    "button--primary": {"type": "story", "title": "Button", "name": "Primary", "tags": ["test"]},
    "clock--live": {"type": "story", "tags": ["test", "moving"]}}})"},
                       {"other.json", "[]"}};
  const Plan plan =
      load(over("{ s: { storybook: index.json, skip: moving } }", "${{ s.id }}"), index);
  EXPECT_THAT(scenario_names(plan), ElementsAre("a [button--primary]"));
  EXPECT_EQ(plan.scenarios[0].values["s"]["path"],
            "/iframe.html?viewMode=story&id=button--primary");
  EXPECT_THAT(mistakes_of(over("{ s: { storybook: other.json } }", "a"), index),
              HasSubstr("not a Storybook index"));
}

TEST(Matrix, ASourceMayComeFromTheBuild) {
  const std::string text = over("{ s: { storybook: index.json } }", "${{ s.id }}");
  EXPECT_THAT(mistakes_of(text), HasSubstr("cannot read index.json"));
  EXPECT_TRUE(load(text + "build: [make]").reload_after_build);
  EXPECT_THAT(mistakes_of(text + "build: [make]", {}, {.built = true}),
              HasSubstr("cannot read index.json"));
}

}  // namespace
}  // namespace framegate
