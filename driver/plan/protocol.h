#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "plan/plan.h"

// What a supervisor and a worker say to each other. Each request has an id of the supervisor's
// choosing, and is answered by any number of observations and then one Done. Assignments that
// are under way together run side by side, each with its own browser.

namespace framegate {

// The first request: starts the services and runs `setup`. Observes the Renderer.
struct Start {
  Stage stage;
  std::string root;   // the suite's folder in the tree under test
  std::string suite;  // the same in the head tree
  std::string work;   // an empty folder, by its path in the fence
  std::string chromium;
  int browsers = 0;  // how many to launch at once; more start when they are needed
  std::int64_t now_ms = 0;
  bool profile = false;  // services that name a profiler run under it
};
FRAMEGATE_JSON(Start, stage, root, suite, work, chromium, browsers, now_ms, profile)

// One pass through one scenario.
struct Assignment {
  ScenarioPlan scenario;
  int sample = 0;
  bool take_stills = true;
  bool take_metrics = true;  // without, `measure` still acts and waits, and observes nothing
  bool profile = false;      // attach a trace
  double cpu_throttle = 1;
  // For each still whose golden exists, the hash of the capture that it was made from, or "".
  // A capture with that hash is sent without its bytes; one that differs comes with its elements.
  std::map<std::string, std::string> golden_hashes;
};
FRAMEGATE_JSON(Assignment, scenario, sample, take_stills, take_metrics, profile, cpu_throttle,
               golden_hashes)

// The last request: runs `teardown`, stops everything and attaches the services' logs.
struct Finish {
  bool attach_logs = true;
};
FRAMEGATE_JSON(Finish, attach_logs)

// Sent to a worker that has long been silent, at any time. It answers Done at once, or it hangs.
struct Ping {};
inline void to_json(Json& json, const Ping& /*ping*/) {
  json = Json::object();
}
inline void from_json(const Json& /*json*/, Ping& /*ping*/) {}

using Request = std::variant<Start, Assignment, Finish, Ping>;

// What shapes pixels and cannot be pinned, such as "chromium", "capture", "fonts", "cpu", "tmux".
struct Renderer {
  std::map<std::string, std::string> parts;
};
FRAMEGATE_JSON(Renderer, parts)

// In the pixels of a capture.
struct ElementBox {
  std::string name;  // such as `button#save.primary`
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};
FRAMEGATE_JSON(ElementBox, name, x, y, width, height)

struct Capture {
  std::string name;
  std::string hash;       // SHA-256 of the bytes
  std::string unsettled;  // why it never came to rest; `elements` are then those that kept changing
  std::string error;      // why it cannot be trusted, such as a font that failed to load
  std::vector<ElementBox> elements;  // in document order
  std::string bytes;                 // a PNG, or a terminal's screen; may be empty with an error
};
FRAMEGATE_JSON(Capture, name, hash, unsettled, error, elements)

// One sample of a metric. A scenario with rounds gives several in one pass.
struct Sample {
  std::string metric;
  double value = 0;
  // Where a browser's time went, in ms: "script", "style", "layout", "paint", "waiting".
  std::map<std::string, double> parts;
};
FRAMEGATE_JSON(Sample, metric, value, parts)

// One turn of a round, for its waterfall.
struct Turn {
  std::string label;
  std::map<std::string, double> milestones;  // ms from the turn's start
  std::map<std::string, double> stages;      // totals that the server reported; they may overlap
};
FRAMEGATE_JSON(Turn, label, milestones, stages)

// Worth reporting, and no verdict: an uncaught page error, an image that failed to load.
struct Note {
  std::string text;
};
FRAMEGATE_JSON(Note, text)

// A file for the run folder: a last screen, a log, a trace.
struct Attachment {
  std::string name;  // a file name, with no folder
  std::string bytes;
};
FRAMEGATE_JSON(Attachment, name)

struct Done {
  Status status = Status::pass;
  std::string message;  // begins with the step's file and line, where a step failed
  int steps_done = 0;   // how many of the scenario's own steps ended well before a failure
};
FRAMEGATE_JSON(Done, status, message, steps_done)

using Observation = std::variant<Renderer, Capture, Sample, Turn, Note, Attachment, Done>;

}  // namespace framegate
