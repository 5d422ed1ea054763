#include "image/sorter.h"

#include "image/judge.h"

namespace framegate::image {
namespace {

constexpr int shadow_width = 8;

template <typename Item, typename Test>
const Item* find(const std::vector<Item>& items, Test test) {
  const auto found = std::ranges::find_if(items, test);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

Sorter::Sorter(const Differences& differences, const std::vector<Move>& moves)
    : differences_(differences) {
  for (const Move& move : moves) {
    trials_.push_back(try_move(move));
  }
}

Sorter::Trial Sorter::try_move(const Move& move) const {
  const Picture& before = differences_.pictures.expected();
  const Picture& after = differences_.pictures.actual();
  // Blank space travels ahead of the last edge, and covers what was there.
  Box area = move.to;
  if (const Box ahead = move.to.shifted(move.by); !ahead.overlap(move.to).empty()) {
    area.include(ahead);
  }
  // So does a soft shadow, which has no edge.
  area = area.grown(shadow_width, shadow_width)
             .overlap(after.box())
             .overlap(before.box().shifted(move.by));

  const Layout layout{{area.width, area.height}, after.layout.channels};
  Trial trial{move, area, Mask(layout.size)};
  Tally tally{.mask = &trial.mismatches};
  Judge judge(layout, differences_.tolerance, tally);
  for (int y = area.y; y < area.bottom(); ++y) {
    judge.add_rows(before.rows[y - move.by.y] + (area.x - move.by.x) * layout.channels,
                   after.rows[y] + area.x * layout.channels);
  }
  return trial;
}

const Sorter::Trial* Sorter::carrier(Point at) const {
  return find(trials_, [&](const Trial& trial) { return trial.carries(at); });
}

const Sorter::Trial* Sorter::destination(Point at) const {
  return find(trials_,
              [&](const Trial& trial) { return trial.move.to.holds(at) && trial.area.holds(at); });
}

// The move that left this place, or that made the image longer or shorter by this row.
const Sorter::Trial* Sorter::room_maker(Point at) const {
  const int old_height = differences_.comparison.expected.height;
  const int new_height = differences_.comparison.actual.height;
  return find(trials_, [&](const Trial& trial) {
    return trial.move.from().holds(at) ||
           (new_height != old_height && trial.move.by.y == new_height - old_height &&
            at.y >= std::min(old_height, new_height));
  });
}

Mask Sorter::sort(Findings& findings) const {
  const Mask& changed = differences_.changed;
  if (trials_.empty()) {
    return changed;
  }
  for (const Trial& trial : trials_) {
    const Point by = trial.move.by;
    findings.regions.push_back({.kind = RegionKind::moved, .dx = by.x, .dy = by.y});
    findings.moved.push_back(trial.move.to);
  }
  findings.differing = Mask(changed.size());
  Mask rest(changed.size());
  changed.for_each_point([&](Point at) {
    const Trial* owner = carrier(at);
    if (owner == nullptr) {
      findings.differing.add(at);
      owner = destination(at) == nullptr ? room_maker(at) : nullptr;
    }
    if (owner == nullptr) {
      rest.add(at);
      return;
    }
    Region& region = findings.regions[owner - trials_.data()];
    region.box.include(at);
    ++region.pixels;
  });
  // What should have arrived may be missing from a place that looks unchanged.
  for (const Trial& trial : trials_) {
    trial.mismatches.for_each_point([&](Point within) {
      const Point at = within + Point{trial.area.x, trial.area.y};
      if (trial.move.to.holds(at) && changed.has(at - trial.move.by) && carrier(at) == nullptr) {
        findings.differing.add(at);
        rest.add(at);
      }
    });
  }
  return rest;
}

Sample Sorter::sample(Point at) const {
  const Picture& before = differences_.pictures.expected();
  const Picture& after = differences_.pictures.actual();
  const Trial* trial = destination(at);
  const Point source = trial != nullptr ? at - trial->move.by : at;
  return {before[source], after[at], before.edges(source), after.edges(at)};
}

}  // namespace framegate::image
