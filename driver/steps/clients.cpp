#include "steps/clients.h"

#include "steps/http_step.h"

namespace framegate {

std::vector<StepDefinition> client_steps() {
  return {http_step()};
}

}  // namespace framegate
