#include "core/inert.h"

#include <fmt/core.h>

#include <array>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace switchyard {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view id_prefix = "seed-";

// The lengths share no factor, so neighbouring records differ in every part.
constexpr std::array verbs{"Fix", "Refactor", "Profile", "Document", "Test", "Review", "Migrate"};
constexpr std::array topics{"login redirect", "invoice export", "search ranking",  "image uploads",
                            "rate limiter",   "audit log",      "webhook retries", "date picker",
                            "cache warm-up",  "email digests",  "feature flags"};
constexpr std::array projects{"storefront", "payments", "platform", "mobile", "handbook"};
constexpr std::array programs{"agent", "tests", "shell"};

Session inert_session(size_t number) {
  const auto pick = [number](const auto& words) { return words.at(number % words.size()); };
  const auto ended = std::chrono::sys_days(std::chrono::year(2025) / 2 / 28) - number * 5h;
  return {.id = fmt::format("{}{:05}", id_prefix, number),
          .name = fmt::format("{} {} #{}", pick(verbs), pick(topics), number),
          .project = pick(projects),
          .branch = fmt::format("task/{}", number),
          .state = number % 13 == 3 ? State::failed : State::stopped,
          .created_at = timestamp(ended - 47min),
          .updated_at = timestamp(ended),
          .tabs = {{first_tab, pick(programs), pick(programs)}},
          .tabs_opened = 1};
}

std::string inert_transcript(const Session& session, size_t size) {
  std::string text;
  for (size_t step = 1; text.size() < size; ++step) {
    text += fmt::format("step {} of {}: checked {} in {}\r\n", step, session.name,
                        topics.at(step % topics.size()), session.project);
  }
  text.resize(size);
  return text;
}

}  // namespace

size_t seed_inert_sessions(Store& store, const Transcripts& transcripts, size_t total,
                           size_t transcript_bytes) {
  std::vector<std::string> earlier;
  for (const Session& session : store.sessions()) {
    if (session.id.starts_with(id_prefix)) {
      earlier.push_back(session.id);
    }
  }
  const size_t kept = store.sessions().size() - earlier.size();
  if (total < kept) {
    throw Error(Fault::invalid,
                fmt::format("there are {} sessions already; ask for at least that many", kept));
  }
  for (const std::string& id : earlier) {
    transcripts.erase(id, first_tab);
    store.erase(id);
  }
  const size_t added = total - kept;
  for (size_t i = 0; i < added; ++i) {
    const Session session = inert_session(i + 1);
    store.put(session);
    if (const size_t share = (transcript_bytes + i) / added; share > 0) {
      transcripts.append(session.id, first_tab, inert_transcript(session, share));
    }
  }
  store.compact();
  return added;
}

}  // namespace switchyard
