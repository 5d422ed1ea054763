#include "steps/abilities.h"

#include "fence/fonts.h"
#include "steps/clients.h"
#include "steps/commands.h"
#include "steps/common.h"
#include "steps/measure.h"
#include "steps/page_shapes.h"
#include "steps/page_steps.h"
#include "steps/page_surface.h"
#include "steps/terminal.h"
#include "worker/services.h"

namespace framegate {
namespace {

Language make_language() {
  Language language{.steps = {measure_step()},
                    .browser = browser_settings(),
                    .terminal = terminal_settings(),
                    .service = service_shape()};
  for (const auto& family :
       {common_steps, element_steps, page_steps, terminal_steps, command_steps, client_steps}) {
    std::ranges::move(family(), std::back_inserter(language.steps));
  }
  return language;
}

// Chromium's rasteriser rounds differently with each kind of vector unit.
std::string cpu_family() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") ? "x86-64 with AVX2" : "x86-64";
#else
  return "not x86-64";
#endif
}

Renderer prepare(const Start& start, Belongings& shared) {
  Renderer renderer;
  Task tmux([&] { renderer.parts["tmux"] = tmux_version(); });
  if (start.browsers > 0) {
    prepare_browsers(start, shared, renderer);
    renderer.parts["fonts"] = installed_fonts().fingerprint;
    renderer.parts["cpu"] = cpu_family();
  }
  tmux.join();
  return renderer;
}

std::unique_ptr<Surface> open_surface(Session& session, const Json& settings, Deadline deadline) {
  const bool page = session.assignment().scenario.surface == SurfaceKind::page;
  return (page ? open_page : open_terminal)(session, settings, deadline);
}

}  // namespace

const Abilities& abilities() {
  static const Abilities all{make_language(), prepare, open_surface};
  return all;
}

}  // namespace framegate
