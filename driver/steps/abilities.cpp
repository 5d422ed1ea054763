#include "steps/abilities.h"

#include "steps/clients.h"
#include "steps/commands.h"
#include "steps/common.h"
#include "steps/measure.h"
#include "steps/page_shapes.h"
#include "steps/terminal.h"
#include "worker/services.h"

namespace framegate {
namespace {

Language make_language() {
  Language language{.steps = {measure_step()},
                    .browser = browser_settings(),
                    .terminal = terminal_settings(),
                    .service = service_shape()};
  for (const auto& family : {common_steps, terminal_steps, command_steps, client_steps}) {
    std::ranges::move(family(), std::back_inserter(language.steps));
  }
  return language;
}

Renderer prepare(const Start& /*start*/, Belongings& /*shared*/) {
  return {};
}

std::unique_ptr<Surface> open_surface(Session& session, const Json& settings, Deadline deadline) {
  return open_terminal(session, settings, deadline);
}

}  // namespace

const Abilities& abilities() {
  static const Abilities all{make_language(), prepare, open_surface};
  return all;
}

}  // namespace framegate
