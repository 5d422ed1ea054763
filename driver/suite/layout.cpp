#include "suite/layout.h"

#include "base/error.h"

namespace framegate {
namespace {

using namespace shape;

Shape fence_shape() {
  return map({
      {"memory", bytes(), "Going over it ends the run", "4GiB"},
      {"processes", from_to(1, 1'000'000), "Going over it ends the run", "2048"},
      {"image", text(), "A Docker or Podman image to run in"},
      {"writable", list(text()),
       "Folders of the checkout that may be written; writes are thrown away"},
      {"mounts", list(text()), "More paths of the host to show, read-only"},
      {"env", either({dict(text()), list(text())}),
       "Variables to set, or a list of names to let in from outside"},
      {"network", choice({"none", "host"}), "`host` shares this machine's network", "none"},
  });
}

Shape defaults_shape(const Language& language) {
  // Defaults say nothing that is particular to one still or one terminal.
  const auto optional = [](Shape whole) {
    whole.check = nullptr;
    for (Field& field : whole.fields) {
      field.fallback = "";
    }
    return whole;
  };
  Shape still = optional(language.find("still")->shape.on(SurfaceKind::page)).shorthand("");
  std::erase_if(still.fields,
                [](const Field& field) { return field.name == "name" || field.name == "golden"; });
  return map({
      {"browser", optional(language.browser.on(SurfaceKind::page)), "Under every `browser`"},
      {"terminal", optional(language.terminal.on(SurfaceKind::terminal)), "Under every `terminal`"},
      {"still", still, "Under every still of a page. Lists are added to"},
      {"timeout", duration(),
       "Of each step: 10s with a browser or terminal, else and for `run` 60s"},
      {"samples", from_to(1, 100'000), "Of each scenario that has metrics"},
  });
}

}  // namespace

Shape matrix_source_shape() {
  return map({
                 {"list", text(), "A file with one value on each line"},
                 {"sitemap", text(), "A sitemap file. Each value has `url`, `path` and `id`"},
                 {"storybook", text(),
                  "A Storybook `index.json`. Each value has `id`, `title`, `name` and `path`"},
                 {"only", list(text()), "Globs: keep the values whose id, path or tag matches"},
                 {"skip", list(text()), "Globs: drop the values whose id, path or tag matches"},
             })
      .checked(one_of({"list", "sitemap", "storybook"}));
}

Shape scenario_shape(const Language& language) {
  return map({
      {"name", text(), "What `--only` matches", required},
      {"browser", language.browser, "Run the steps on a fresh page"},
      {"terminal", language.terminal, "Run the steps on a fresh terminal"},
      {"steps", steps(), "What to do", required},
      {"matrix", dict(either({matrix_source_shape(), list(any())})),
       "Run once for each combination of these values"},
      {"exclude", list(dict(any())), "Combinations to leave out; may also stand inside `matrix`"},
      {"vars", dict(any()), "Values for this scenario alone"},
      {"smoke", dict(any()), "Vars that take over under `--smoke`"},
      {"fixture", boolean(),
       "It changes state for the scenarios after it, so filtered runs replay it", "false"},
      {"parallel", boolean(),
       "May overlap neighbours that only take stills. True where there are only `serve` services"},
      {"samples", from_to(1, 100'000), "Passes to measure: 5, or 1 where no figure can vary"},
      {"warmup", from_to(0, 1000), "Unmeasured passes before the first sample", "0"},
  });
}

Shape suite_shape(const Language& language) {
  return map({
      {"goldens", text(), "The folder of committed stills", "goldens"},
      {"budgets", text(), "The file of recorded baselines", "budgets/baselines.json"},
      {"time_scale", between(0.01, 1000), "Multiplies stored time budgets", "1"},
      {"vars", dict(any()), "Values for `${{ name }}`; `--var` replaces them"},
      {"secrets", list(text()), "Variables let into the fence, and masked in all output"},
      {"include", list(text()), "More suite files, or globs, whose keys join this file's"},
      {"paths", list(text()), "Globs whose change makes `scope` run the job; `!` excludes"},
      {"fence", fence_shape(), "What the container allows"},
      {"build", list(command()), "Run outside the fence, before every run, in each tree"},
      {"against",
       map({{"smallest_effect", fraction(), "A smaller slowdown does not fail", "3%"},
            {"time_limit", duration(), "How long to sample one scenario: about 50 s, if unsaid"}}),
       "Settings of `--against`"},
      {"defaults", defaults_shape(language), "Settings that scenarios start from"},
      {"services", dict(language.service), "Programs to start before the scenarios"},
      {"flows", dict(steps()), "Named lists of steps, for `use`"},
      {"setup", steps(), "Run once, when the services are ready"},
      {"teardown", steps(), "Always run at the end"},
      {"scenarios", list(scenario_shape(language)), "Run in this order"},
  });
}

}  // namespace framegate
