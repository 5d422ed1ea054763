#pragma once

#include <fmt/core.h>

#include "base/text.h"
#include "tests/e2e/outcomes.h"
#include "tests/e2e/small_suites.h"

namespace framegate::e2e {

// Serves `html` as the index page beside `files`. Scenarios open it unless they say otherwise.
inline Project page_project(const std::string& html, const std::string& scenarios,
                            Files files = {}) {
  files["index.html"] = "<!doctype html><meta charset=utf-8>" + html;
  files["framegate.yaml"] = R"(
services: { site: { serve: . } }
defaults: { browser: { url: "${{ site.url }}/", viewport: 600x400 } }
scenarios:)" + scenarios;
  return Project(files);
}

// One scenario, `page`, with these steps.
inline Project steps_project(const std::string& html, const std::string& steps,
                             const Files& files = {}) {
  return page_project(
      html, "\n- name: page\n  browser: {}\n  steps:" + replace_all(steps, "\n", "\n  "), files);
}

}  // namespace framegate::e2e
