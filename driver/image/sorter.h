#pragma once

#include "image/classify.h"
#include "image/findings.h"
#include "image/motion.h"

namespace framegate::image {

// Splits the changed pixels between the moves, and the rest.
class Sorter {
 public:
  Sorter(const Differences& differences, const std::vector<Move>& moves);

  // Fills in the findings of the moves, one region each, and returns the pixels that are left.
  Mask sort(Findings& findings) const;

  // The pixel, against the one that would be there if content had only moved.
  Sample sample(Point at) const;

 private:
  // The two images compared again, by the same rule, at a move's offset.
  struct Trial {
    Move move;
    Box area;
    Mask mismatches;  // from the corner of `area`

    bool carries(Point at) const {
      return area.holds(at) && !mismatches.has(at - Point{area.x, area.y});
    }
  };

  Trial try_move(const Move& move) const;
  const Trial* carrier(Point at) const;
  const Trial* destination(Point at) const;
  const Trial* room_maker(Point at) const;

  const Differences& differences_;
  std::vector<Trial> trials_;
};

}  // namespace framegate::image
