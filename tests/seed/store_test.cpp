#include "core/store.h"

#include <gmock/gmock.h>

#include <set>

#include "base/files.h"
#include "core/error.h"
#include "core/inert.h"

namespace switchyard {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class StoreTest : public testing::Test {
 protected:
  [[nodiscard]] const std::filesystem::path& home() const { return folder_.path(); }

  static void add(Store& store, const std::string& name) {
    store.put({.id = store.next_id(), .name = name, .state = State::running});
  }

  static std::vector<std::string> names(const Store& store) {
    std::vector<std::string> all;
    for (const Session& session : store.sessions()) {
      all.push_back(session.name);
    }
    return all;
  }

 private:
  framegate::TemporaryFolder folder_;
};

TEST_F(StoreTest, KeepsChangesThatWereNeverCompactedAndDropsOneCutOff) {
  {
    Store store(home());
    add(store, "first");
    add(store, "second");
    store.erase("s2");
  }
  std::ofstream(home() / "changes.jsonl", std::ios::app) << R"({"erase":"s1","rev)";
  {
    Store store(home());
    EXPECT_THAT(names(store), ElementsAre("first"));
    EXPECT_EQ(store.revision(), 3);
    add(store, "third");
  }
  const Store store(home());
  EXPECT_THAT(names(store), ElementsAre("first", "third"));
  EXPECT_EQ(store.sessions().back().id, "s3");
}

TEST_F(StoreTest, RefusesAHomeThatIsInUse) {
  const Store first(home());
  EXPECT_THAT([&] { const Store second(home()); }, ThrowsMessage<Error>(HasSubstr("is in use")));
}

TEST_F(StoreTest, LeavesADamagedFileAlone) {
  framegate::write_file(home() / "sessions.json", "{ half");
  EXPECT_THAT([&] { const Store store(home()); }, ThrowsMessage<Error>(HasSubstr("is damaged")));
  EXPECT_EQ(framegate::read_file(home() / "sessions.json"), "{ half");
}

TEST_F(StoreTest, SeedingKeepsLiveSessionsAndAddsUniqueInertOnes) {
  Store store(home());
  const Transcripts transcripts(home());
  add(store, "live");
  seed_inert_sessions(store, transcripts, 20, 500);
  EXPECT_EQ(seed_inert_sessions(store, transcripts, 100, 10'000), 99);

  std::set<std::string> unique;
  size_t transcript_bytes = 0;
  for (const Session& session : store.sessions()) {
    unique.insert(session.name);
    transcript_bytes += transcripts.tail(session.id, first_tab).size();
    EXPECT_EQ(session.state == State::running, session.name == "live");
  }
  EXPECT_EQ(store.sessions().size(), 100);
  EXPECT_EQ(unique.size(), 100);
  EXPECT_EQ(transcript_bytes, 10'000);
  EXPECT_THROW(seed_inert_sessions(store, transcripts, 0, 0), Error);
}

TEST_F(StoreTest, ATranscriptsTailStartsAtALine) {
  const Transcripts transcripts(home());
  transcripts.append("s1", first_tab, "one\ntwo\nthree");
  EXPECT_EQ(transcripts.tail("s1", first_tab, 7), "three");
  EXPECT_EQ(transcripts.tail("s1", first_tab, 13), "one\ntwo\nthree");
}

}  // namespace
}  // namespace switchyard
