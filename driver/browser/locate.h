#pragma once

#include "browser/page.h"

namespace framegate {

// In the viewport, in CSS pixels.
struct Point {
  double x = 0;
  double y = 0;
};
FRAMEGATE_JSON(Point, x, y)

struct Readiness {
  bool visible = true;
  bool enabled = false;
  bool pointer = false;  // in view, not moving and not covered
  bool may_be_covered = false;
  std::optional<Point> offset;  // to aim at, from its top left corner
};

// Its document's scripts know it as the chosen element, until the next is located there.
struct Located {
  Document document;
  Point point;  // with Readiness::pointer
};

// Waits until just one element in all frames matches, and is ready. Throws Broken with what it saw.
Located locate(Page& page, const Json& target, const Readiness& needs, Deadline deadline);

}  // namespace framegate
