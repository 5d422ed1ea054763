#include <gtest/gtest.h>

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/secrets.h"
#include "base/text.h"

namespace framegate {
namespace {

TEST(Text, SuggestsOnlyNearNames) {
  EXPECT_EQ(suggestion("clcik", {"check", "click"}), " Did you mean 'click'?");
  EXPECT_EQ(suggestion("banana", {"check", "click"}), "");
}

TEST(Text, ShortensBetweenCharacters) {
  EXPECT_EQ(shorten("aé", 2), "a…");
}

TEST(Json, FollowsPathsThroughLists) {
  const Json value = parse_json(R"({"a": [{"id": 7}]})", "test");
  EXPECT_EQ(*find_path(value, "a.0.id"), 7);
  EXPECT_EQ(find_path(value, "a.1"), nullptr);
}

TEST(Json, MatchesASubset) {
  const Json value = parse_json(R"({"a": {"b": 1, "c": 2}})", "test");
  EXPECT_TRUE(json_matches(value, {{"a", {{"b", 1}}}}));
  EXPECT_FALSE(json_matches(value, {{"a", {{"b", 2}}}}));
}

TEST(Json, RefusesEndlessNesting) {
  EXPECT_THROW(parse_json(std::string(9000, '[') + std::string(9000, ']'), "test"), BadInput);
}

TEST(Files, WritesIntoNewFolders) {
  const TemporaryFolder folder;
  write_file(folder.path() / "a/b", "bytes");
  EXPECT_EQ(read_file(folder.path() / "a/b"), "bytes");
  EXPECT_THROW(read_file(folder.path() / "a"), BadInput);
}

TEST(Encoding, Base64RoundTrips) {
  for (const char* text : {"", "a", "ab", "abc"}) {
    EXPECT_EQ(from_base64(to_base64(text)), text);
  }
}

TEST(Secrets, AreMaskedInEachSpellingAndWhereCutShort) {
  ::setenv("LONG", "sk-live p@ss!'é-0123", 1);
  ::setenv("SHORT", "%41", 1);
  const Secrets secrets({"LONG", "SHORT"});
  for (const char* text :
       {"sk-live p@ss!'é-0123", "sk-live+p%40ss!%27%C3%A9-0123", R"(sk-live p@ss!'\''é-0123)",
        R"(sk\\u002dlive p\\u0040ss\\u0021\\u0027é\\u002d0123)",
        R"(sk\x2dlive p\x40ss\x21\x27é\x2d0123)", R"(sk-live\20 p\40 ss\21 \27 é-0123)", "%41",
        "%2541"}) {
    EXPECT_EQ(secrets.mask(fmt::format("<{0}{0}>", text)), "<******>") << text;
  }
  EXPECT_EQ(secrets.mask(shorten("key sk-live p@ss!'é-0123", 15)), "key ***…");
  EXPECT_EQ(secrets.mask("sk-live pass, sk…"), "sk-live pass, sk…");
}

}  // namespace
}  // namespace framegate
