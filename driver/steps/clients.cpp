#include "steps/clients.h"

#include "base/error.h"
#include "steps/background.h"
#include "steps/http_step.h"
#include "steps/rounds.h"
#include "steps/socket_steps.h"

namespace framegate {

std::vector<StepDefinition> client_steps() {
  std::vector<StepDefinition> steps = socket_steps();
  steps.insert(steps.begin(), http_step());
  steps.insert(steps.end(), {background_step(), rounds_step()});
  return steps;
}

void refuse_observing(const Json& part) {
  if (part.contains("step") && part.contains("args") && part.value("observes", Json()) == true) {
    throw BadInput(
        "`{}` cannot stand in steps that run side by side. To time concurrent work, give "
        "`rounds` a milestone",
        plain_text(part.at("step")));
  }
  for (auto inner = part.begin(); part.is_structured() && inner != part.end(); ++inner) {
    refuse_observing(*inner);
  }
}

}  // namespace framegate
