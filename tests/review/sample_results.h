#pragma once

#include "judge/conclude.h"

namespace framegate {

// A sound, publishable run against a base, with one changed still.
inline Results sample_results() {
  Results results{
      .run = {.id = "run",
              .tool = "1",
              .suite_hash = "abc",
              .commit = "c0ffee",
              .base = BaseInfo(),
              .segments = {{.anchor_ms = {1.0, 1.02, 1.01}}}},
      .plan = {{.name = "page", .stills = {"home", "about"}},
               {.name = "speed", .samples = 6, .metrics = {"open_ms", "size", "density"}}},
      .scenarios = {{.name = "page"}, {.name = "speed", .passes = 6}},
      .stills = {{.name = "home",
                  .verdict = StillVerdict::same,
                  .scenario = "page",
                  .golden = "home.png",
                  .capture_hash = "1"},
                 {.name = "about",
                  .verdict = StillVerdict::changed,
                  .pixels = 9,
                  .scenario = "page",
                  .golden = "about.png",
                  .expected = "e.png",
                  .actual = "a.png",
                  .capture_hash = "2"}},
      .metrics = {{.name = "open_ms",
                   .unit = "ms",
                   .samples = {50, 50.1, 50.2, 50, 49.9, 50},
                   .scenario = "speed",
                   .paired = Paired(),
                   .noise = Noise()},
                  {.name = "size",
                   .unit = "bytes",
                   .samples = {9, 9, 9, 9, 9, 9},
                   .scenario = "speed",
                   .rule = {.baseline = 9, .margin = 1}},
                  {.name = "density",
                   .unit = "ratio",
                   .scenario = "speed",
                   .ratio_of = {"open_ms", "size"},
                   .rule = {.limit = 10}}}};
  for (const double sample : results.metrics[0].samples) {
    results.metrics[0].paired->blocks.push_back({{sample}, {50}});
  }
  conclude(results);
  return results;
}

}  // namespace framegate
