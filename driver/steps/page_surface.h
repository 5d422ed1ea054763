#pragma once

#include "browser/page.h"
#include "worker/session.h"

namespace framegate {

// Launches the run's browsers, and tells what renders their stills.
void prepare_browsers(const Start& start, Belongings& shared, Renderer& renderer);

// Until no browser of this worker works in the background.
void quiet_browsers(const Workplace& workplace, Deadline deadline);

std::unique_ptr<Surface> open_page(Session& session, const Json& settings, Deadline deadline);

// The page of a step that needs one.
Page& page_of(const StepCall& call);

// What `save_login` has kept, by name.
struct Logins {
  std::map<std::string, Json> by_name;
};

}  // namespace framegate
