#include "core/store.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

#include "core/error.h"

namespace switchyard {
namespace {

constexpr const char* sessions_file = "sessions.json";
constexpr const char* changes_file = "changes.jsonl";

}  // namespace

Store::Store(std::filesystem::path home) : home_(std::move(home)) {
  std::filesystem::create_directories(home_);
  lock_.reset(std::fopen((home_ / "lock").c_str(), "we"));
  if (!lock_) {
    throw Error(Fault::internal, fmt::format("cannot write to {}", home_.string()));
  }
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    throw Error(
        Fault::conflict,
        fmt::format("{} is in use; stop its daemon and wait for it to exit", home_.string()));
  }
  try {
    load();
  } catch (const Json::exception& error) {
    throw Error(Fault::internal, fmt::format("{} is damaged: {}", home_.string(), error.what()));
  }
}

void Store::load() {
  if (std::ifstream file{home_ / sessions_file}) {
    const Json saved = Json::parse(file);
    saved.at("revision").get_to(revision_);
    saved.at("ids_issued").get_to(ids_issued_);
    for (const Json& session : saved.at("sessions")) {
      insert(session.get<Session>());
    }
  }
  std::ifstream changes(home_ / changes_file);
  const bool interrupted = changes.peek() != EOF;
  // A last line without its newline was cut off by a crash, and was never acknowledged.
  for (std::string line; std::getline(changes, line) && !changes.eof();) {
    apply(Json::parse(line));
  }
  if (interrupted) {
    compact();
  } else {
    changes_.open(home_ / changes_file);
  }
}

const Session* Store::find(const std::string& id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &*found->second;
}

std::string Store::next_id() {
  return fmt::format("s{}", ++ids_issued_);
}

void Store::put(const Session& session) {
  record({{"put", session}});
}

void Store::erase(const std::string& id) {
  record({{"erase", id}});
}

void Store::record(Json change) {
  change["revision"] = revision_ + 1;
  change["ids_issued"] = ids_issued_;
  if (!(changes_ << serialise(change) << '\n' << std::flush)) {
    throw Error(Fault::internal, "The change could not be saved. Is the disk full?");
  }
  apply(change);
}

void Store::apply(const Json& change) {
  change.at("revision").get_to(revision_);
  change.at("ids_issued").get_to(ids_issued_);
  if (change.contains("put")) {
    insert(change["put"].get<Session>());
  } else if (const auto found = by_id_.find(change.at("erase")); found != by_id_.end()) {
    sessions_.erase(found->second);
    by_id_.erase(found);
  }
}

void Store::insert(Session session) {
  const auto [entry, added] = by_id_.try_emplace(session.id);
  if (added) {
    entry->second = sessions_.emplace(sessions_.end());
  }
  *entry->second = std::move(session);
}

void Store::compact() {
  const Json saved{{"revision", revision_}, {"ids_issued", ids_issued_}, {"sessions", sessions_}};
  const auto draft = home_ / "sessions.json.new";
  if (!(std::ofstream(draft) << serialise(saved) << '\n' << std::flush)) {
    throw Error(Fault::internal, fmt::format("cannot write {}", draft.string()));
  }
  std::filesystem::rename(draft, home_ / sessions_file);
  changes_ = std::ofstream(home_ / changes_file);
}

}  // namespace switchyard
