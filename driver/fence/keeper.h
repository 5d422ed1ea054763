#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "async/child.h"
#include "fence/watchdog.h"

// `framegate-keeper` runs one command and outlives the driver. It adopts every process that the
// command detaches, enforces the limits, and cleans up when the command ends, when it is sent
// SIGTERM, or when its parent dies.

namespace framegate {

struct KeeperOrders {
  std::vector<std::string> command;
  Limits limits;                            // none, where `memory` is 0
  std::vector<std::string> cleanup;         // a command to run at the end
  Environment env = current_environment();  // of `command`
};

// The keeper's arguments: the limits as JSON, and then the command.
std::vector<std::string> keeper_arguments(const KeeperOrders& orders);

// With no arguments, the keeper makes a scratch folder, writes its path or else the failure to one
// descriptor, and reads its orders from the other, to their end. So the folder has an owner that
// outlives the driver from its first moment.
inline constexpr int keeper_orders_descriptor = 3;
inline constexpr int keeper_scratch_descriptor = 4;
std::string encode_orders(const KeeperOrders& orders);

// Returns the command's exit status.
int keep(const std::vector<std::string>& arguments);

// Where the keeper itself ended the command, its standard error has the cause after this mark.
inline constexpr std::string_view keeper_mark = "\nframegate-keeper: ";

}  // namespace framegate
