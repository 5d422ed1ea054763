// Corners that look the same in both images vote for offsets. An offset is believed if, in some
// box, a good share of the edges that are new in the actual image lie at that offset in the
// expected one.

#include "image/motion.h"

#include <map>
#include <optional>

#include "image/kernels.h"

namespace framegate::image {
namespace {

constexpr size_t most_offsets = 8;
constexpr int64_t changed_pixels_at_full_sampling = 40'000;
constexpr int cell_side = 8;
constexpr size_t fewest_edges = 24;
constexpr size_t percent_to_believe = 35;
constexpr size_t quick_test_edges = 400;

// Where an edge may have come or gone: changed pixels, and those to the right of and below them.
Mask fresh_pixels(const Mask& changed) {
  const Size size = changed.size();
  Mask fresh(size);
  changed.for_each_span([&](Span span) {
    fresh.add(Span{span.y, span.begin, std::min(span.end + 1, size.width)});
    if (span.y + 1 < size.height) {
      fresh.add(Span{span.y + 1, span.begin, span.end});
    }
  });
  return fresh;
}

// The fresh pixels that may differ from the one above, the one to the left, or both, by `combine`.
// Most pixels of a large change are flat, and the kernel rules those out many at a time.
template <typename Combine, typename Visit>
void for_each_near_edge(const Picture& picture, const Mask& fresh, Combine combine, Visit visit) {
  const auto [size, channels] = picture.layout;
  std::vector<uint64_t> above(words_for(size.width));
  std::vector<uint64_t> right(above.size());
  for (int y = 0; y < size.height; ++y) {
    const std::span<const uint64_t> wanted = fresh.row(y);
    if (std::ranges::all_of(wanted, std::logical_not())) {
      continue;
    }
    const uint8_t* row = picture.rows[y];
    kernels().mark(row, picture.rows[std::max(0, y - 1)], channels, size.width, noise_levels,
                   above.data());
    right.back() = 0;
    kernels().mark(row, row + channels, channels, size.width - 1, noise_levels, right.data());
    for (size_t index = 0; index < above.size(); ++index) {
      const uint64_t left = right[index] << 1 | (index > 0 ? right[index - 1] >> 63 : 0);
      for (uint64_t bits = wanted[index] & combine(above[index], left); bits != 0;
           bits &= bits - 1) {
        visit(Point{static_cast<int>(64 * index) + std::countr_zero(bits), y});
      }
    }
  }
}

uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

struct Corner {
  uint64_t look;
  Point at;
};

// Sorted by look, then in reading order. `sampling` thins them by look, so alike in both images.
std::vector<Corner> find_corners(const Picture& picture, const Mask& fresh, uint64_t sampling) {
  std::vector<Corner> corners;
  for_each_near_edge(picture, fresh, std::bit_and(), [&](Point at) {
    uint64_t look = mix(mix(0, picture[at]), picture.nearest(at + Point{1, 1}));
    if ((look & sampling) != 0 || picture.edges(at) != 3) {
      return;
    }
    for (int down = -1; down < 8; down += 2) {
      for (int across = -1; across < 16; across += 2) {
        look = mix(look, picture.nearest(at + Point{across, down}));
      }
    }
    corners.push_back({look, at});
  });
  std::ranges::stable_sort(corners, {}, &Corner::look);
  return corners;
}

struct Candidate {
  Move move;  // its box holds the corners that voted
  int votes = 0;
};

std::vector<Candidate> vote(const std::vector<Corner>& before, const std::vector<Corner>& after) {
  std::map<Point, Candidate> ballot;
  for (auto group = after.begin(); group != after.end();) {
    const auto now = std::ranges::equal_range(group, after.end(), group->look, {}, &Corner::look);
    const auto then = std::ranges::equal_range(before, group->look, {}, &Corner::look);
    // Look-alikes keep their order when they move together.
    for (ptrdiff_t index = 0; now.size() == then.size() && index < std::ssize(now); ++index) {
      const Point by = now[index].at - then[index].at;
      Candidate& candidate = ballot[by];
      candidate.move.by = by;
      candidate.move.to.include(now[index].at);
      ++candidate.votes;
    }
    group = now.end();
  }
  ballot.erase(Point{});
  std::vector<Candidate> candidates;
  candidates.reserve(ballot.size());
  for (const auto& [by, candidate] : ballot) {
    candidates.push_back(candidate);
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::votes);
  candidates.resize(std::min(candidates.size(), most_offsets));
  return candidates;
}

// The edges that `after` has gained, and that no move has accounted for yet.
class Edges {
 public:
  Edges(const Picture& before, const Picture& after, const Mask& fresh)
      : before_(before), after_(after), fresh_(fresh) {
    for_each_near_edge(after, fresh, std::bit_or(), [&](Point at) {
      if (after_.edges(at) != 0) {
        points_.push_back(at);
      }
    });
  }

  // Rules out most chance offsets, from a sample of the edges in their voters' box.
  bool may_support(const Move& move) const {
    const auto first = std::ranges::lower_bound(points_, move.to.y, {}, &Point::y);
    const auto last = std::ranges::lower_bound(points_, move.to.bottom(), {}, &Point::y);
    const size_t count = last - first;
    size_t tried = 0;
    size_t following = 0;
    for (size_t index = 0; index < count; index += 1 + count / quick_test_edges) {
      const Point at = first[static_cast<ptrdiff_t>(index)];
      tried += move.to.holds(at) ? 1 : 0;
      following += move.to.holds(at) && follows(at, move.by) ? 1 : 0;
    }
    return count > 0 && 100 * following >= percent_to_believe * tried;
  }

  // The box of what moved by this offset, whose edges are then accounted for; or an empty one.
  Box claim(Point by) {
    struct Cell {
      int edges = 0;
      int following = 0;
      int same_shape = 0;  // as at the offset, whatever the colours
      int new_shape = 0;
    };
    const size_t columns = fresh_.size().width / cell_side + 1;
    std::vector<Cell> cells(columns * (fresh_.size().height / cell_side + 1));
    const auto cell_of = [&](Point at) -> Cell& {
      return cells[at.y / cell_side * columns + at.x / cell_side];
    };
    for (const Point at : points_) {
      Cell& cell = cell_of(at);
      const int shape = after_.edges(at);
      ++cell.edges;
      cell.following += follows(at, by) ? 1 : 0;
      cell.same_shape += before_.box().holds(at - by) && before_.edges(at - by) == shape ? 1 : 0;
      cell.new_shape += before_.edges(at) != shape ? 1 : 0;
    }

    Box box;
    Box sourced;
    size_t supporting = 0;
    for (const Point at : points_) {
      const Cell& cell = cell_of(at);
      const bool exact = cell.following == cell.edges;
      const bool recoloured = cell.same_shape == cell.edges && cell.edges >= cell_side &&
                              2 * cell.new_shape > cell.edges;
      if (exact || recoloured) {
        box.include(at);
        sourced.include(fresh_.has(at - by) ? Box{at.x, at.y, 1, 1} : Box{});
      }
      supporting += exact ? 1 : 0;
    }
    // An inserted row looks much like the one before it, but that one has not gone anywhere.
    box = Box::between(by.x > 0 ? sourced.x : box.x, by.y > 0 ? sourced.y : box.y,
                       by.x < 0 ? sourced.right() : box.right(),
                       by.y < 0 ? sourced.bottom() : box.bottom());
    const size_t inside = std::ranges::count_if(points_, [&](Point at) { return box.holds(at); });
    // The further away, the likelier that a small match is just the same letter elsewhere.
    const size_t needed = fewest_edges + (std::abs(by.x) + std::abs(by.y)) / 4;
    if (sourced.empty() || std::min(inside, supporting) < needed ||
        100 * supporting < percent_to_believe * inside) {
      return {};
    }
    const Box swept = box.shifted(Point{} - by);
    std::erase_if(points_,
                  [&](Point at) { return box.holds(at) ? follows(at, by) : swept.holds(at); });
    return box;
  }

 private:
  bool follows(Point at, Point by) const {
    const Point source = at - by;
    return before_.box().holds(source) && alike(before_[source], after_[at]) &&
           before_.edges(source) == after_.edges(at);
  }

  const Picture& before_;
  const Picture& after_;
  const Mask& fresh_;
  std::vector<Point> points_;  // in reading order
};

}  // namespace

std::vector<Move> find_moves(const Pictures& pictures, const Mask& changed, int64_t changed_count) {
  const Mask fresh = fresh_pixels(changed);
  const uint64_t thinning = changed_count / changed_pixels_at_full_sampling;
  const uint64_t sampling = std::min<uint64_t>(std::bit_ceil(thinning + 1), 64) - 1;
  const auto candidates = vote(find_corners(pictures.expected(), fresh, sampling),
                               find_corners(pictures.actual(), fresh, sampling));
  std::vector<Move> moves;
  if (candidates.empty()) {
    return moves;
  }
  Edges gained(pictures.expected(), pictures.actual(), fresh);
  std::optional<Edges> lost;
  for (const Candidate& candidate : candidates) {
    const Point by = candidate.move.by;
    Box box = gained.may_support(candidate.move) ? gained.claim(by) : Box{};
    if (box.empty()) {
      continue;
    }
    // Evenly spaced lines land on each other: the one that shows the move may be a lost one.
    if (!lost) {
      lost.emplace(pictures.actual(), pictures.expected(), fresh);
    }
    box.include(lost->claim(Point{} - by).shifted(by));
    moves.push_back({by, box});
  }
  return moves;
}

}  // namespace framegate::image
