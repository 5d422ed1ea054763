#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "steps/client_pool.h"

namespace framegate {

// Which messages a milestone means: who sees them, and checks on their text.
Shape milestone_shape();

// Notes the messages that milestones mean, from now on and in whatever order they come.
class Sightings {
 public:
  // Values of milestone_shape(), by name. With `join`, a milestone's messages are told apart by
  // the id that it finds in them. Throws Broken for a client or a mock that does not exist.
  Sightings(Session& session, Json milestones);

  // The first message with this id since `earliest`; with `all`, the last client's first. Throws
  // Broken if it does not come in time.
  Heard await(const std::string& milestone, const std::string& id, Instant earliest,
              Deadline deadline);

  // One that has come already.
  std::optional<Heard> find(const std::string& milestone, const std::string& id, Instant earliest);

  // Ends every wait with an error as soon as this milestone is seen.
  void fail_on(std::string milestone) { failure_ = std::move(milestone); }
  void refuse_failure();  // if it has been seen so far

 private:
  void sort_arrivals();
  // One without which the milestone cannot come, or a null pointer.
  const SocketClient* lost_client(const std::string& milestone) const;
  std::string describe(const std::string& milestone) const;

  ClientPool& pool_;
  Json milestones_;
  std::string failure_;
  std::vector<Heard> arrivals_;  // not yet looked at: hearing a message must be quick
  std::map<std::string, std::multimap<std::string, Heard>> seen_;  // by milestone, then by id
  std::map<std::string, std::string> last_miss_;                   // by milestone
  Signal arrived_;
  std::vector<std::shared_ptr<void>> listening_;
};

}  // namespace framegate
