#pragma once

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <list>
#include <memory>
#include <string>
#include <unordered_map>

#include "core/session.h"

namespace switchyard {

/// The sessions of one home folder, oldest first, which one process at a time may open.
///
/// `sessions.json` holds them as of the last `compact`. Each later change is a line of
/// `changes.jsonl`, so a change costs the same however many sessions there are.
class Store {
 public:
  explicit Store(std::filesystem::path home);

  [[nodiscard]] const std::list<Session>& sessions() const { return sessions_; }
  [[nodiscard]] const Session* find(const std::string& id) const;
  /// Rises with every change, also across restarts.
  [[nodiscard]] size_t revision() const { return revision_; }

  /// An id that no session has had.
  std::string next_id();
  void put(const Session& session);
  void erase(const std::string& id);
  void compact();

 private:
  struct Close {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
  };

  void load();
  void apply(const Json& change);
  void record(Json change);
  void insert(Session session);

  std::filesystem::path home_;
  std::unique_ptr<std::FILE, Close> lock_;
  std::ofstream changes_;
  std::list<Session> sessions_;
  std::unordered_map<std::string, std::list<Session>::iterator> by_id_;
  size_t revision_ = 0;
  size_t ids_issued_ = 0;
};

}  // namespace switchyard
