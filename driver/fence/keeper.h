#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fence/watchdog.h"

// `framegate-keeper` runs one command and outlives the driver. It adopts every process that the
// command detaches, enforces the limits, and cleans up when the command ends, when it is sent
// SIGTERM, or when its parent dies.

namespace framegate {

struct KeeperOrders {
  std::vector<std::string> command;
  Limits limits;                     // none, where `memory` is 0
  std::string scratch;               // a folder to remove at the end
  std::vector<std::string> cleanup;  // a command to run at the end
};

// The keeper's arguments: the other orders as JSON, and then the command.
std::vector<std::string> keeper_arguments(const KeeperOrders& orders);
KeeperOrders parse_orders(const std::vector<std::string>& arguments);

// Returns the command's exit status.
int keep(const KeeperOrders& orders);

// Where the keeper itself ended the command, its standard error has the cause after this mark.
inline constexpr std::string_view keeper_mark = "\nframegate-keeper: ";

}  // namespace framegate
