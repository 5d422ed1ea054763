#pragma once

#include <functional>

namespace framegate {

// Runs `body`, and cancels it on SIGINT, SIGTERM or SIGHUP. Throws Broken once it has then cleaned
// up; a second signal ends the process at once. Call it before any thread is started.
void run_until_interrupted(const std::function<void()>& body);

}  // namespace framegate
