#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.h"
#include "base/keys.h"
#include "plan/protocol.h"

namespace framegate {

// One metric of a `measure` step. Null for what the suite left out.
struct Probe {
  std::string metric;
  Json from;
  Json until;
  Json value;
  bool acts = false;  // the step has a `do`
};

// What a surface saw for one probe.
struct Reading {
  std::optional<Instant> from;   // its `from`, or else the first input event; none if neither
  std::optional<Instant> until;  // when its `until` first showed
  std::optional<double> value;   // its `value`, where the surface is the one to give it
  std::map<std::string, double> parts;
};

// Probes that are armed.
class Watch {
 public:
  virtual ~Watch() = default;

  // Waits for every mark, and gives one reading for each probe. Throws Broken at the deadline,
  // with what it wanted and what it saw.
  virtual std::vector<Reading> finish(Deadline deadline) = 0;
};

// A page or a terminal: what the steps that mean the same on both need. Values are JSON of the
// step's shape. Whatever cannot be done throws Broken.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual void press(const Key& key, Deadline deadline) = 0;
  virtual void type(const std::string& text, Deadline deadline) = 0;
  virtual void paste(const std::string& text, Deadline deadline) = 0;
  virtual void resize(int width, int height, Deadline deadline) = 0;

  // Nothing once the condition holds. At the deadline: what was seen instead.
  virtual std::optional<std::string> await(const Json& condition, Deadline deadline) = 0;

  // Waits for rest, and fills in all but the name. It does not throw for an unsettled surface.
  virtual Capture still(const Json& args, Deadline deadline) = 0;

  // Arms the probes before `do` begins. Throws Broken if an `until` holds already.
  virtual std::unique_ptr<Watch> watch(const std::vector<Probe>& probes, Deadline deadline) = 0;

  // After the last step has ended well.
  virtual void finish() {}

  // What a person would see now, for a failed step. Nothing if that cannot be had.
  virtual std::optional<Attachment> last_screen() = 0;
};

}  // namespace framegate
