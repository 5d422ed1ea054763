#include "image/findings.h"

#include <array>
#include <utility>

#include "image/classify.h"
#include "image/sorter.h"

namespace framegate::image {
namespace {

constexpr int cell_side = 8;
constexpr Size first_gap{2, 1};  // in cells: about a space between words, and between lines
constexpr int most_groups = 30;
constexpr int64_t samples_wanted = 2000;
constexpr int points_around = 16;  // on each side of a box

// Numbers the clusters of a mask.
class Groups {
 public:
  Groups(const Mask& mask, VisionSource vision)
      : grid_{(mask.size().width + cell_side - 1) / cell_side,
              (mask.size().height + cell_side - 1) / cell_side},
        numbers_(grid_.area()) {
    std::vector<uint8_t> cells(grid_.area());
    mask.for_each_span([&](Span span) {
      std::fill(&cells[cell({span.begin, span.y})], &cells[cell({span.end - 1, span.y})] + 1, 1);
    });
    const Plane plane{cells.data(), grid_, static_cast<size_t>(grid_.width)};
    // A long list of findings tells less than a few larger ones.
    for (Size gap = first_gap;; gap = {2 * gap.width, 2 * gap.height}) {
      count_ = vision()->group(plane, gap, numbers_.data());
      if (count_ <= most_groups) {
        break;
      }
    }
  }

  int count() const { return count_; }
  int of(Span span) const { return numbers_[cell({span.begin, span.y})] - 1; }

 private:
  size_t cell(Point at) const {
    return static_cast<size_t>(at.y / cell_side) * grid_.width + at.x / cell_side;
  }

  Size grid_;
  std::vector<int32_t> numbers_;
  int count_ = 0;
};

std::vector<Pixel> surroundings(const Picture& picture, Box box) {
  std::vector<Pixel> pixels;
  for (int step = 0; step < points_around; ++step) {
    const int x = box.x + box.width * step / points_around;
    const int y = box.y + box.height * step / points_around;
    for (const Point at :
         {Point{x, box.y - 1}, {x, box.bottom()}, {box.x - 1, y}, {box.right(), y}}) {
      if (picture.box().holds(at)) {
        pixels.push_back(picture[at]);
      }
    }
  }
  return pixels;
}

std::vector<Region> group_and_classify(const Mask& mask, const Sorter& sorter,
                                       const Picture& actual, VisionSource vision) {
  const Groups groups(mask, vision);
  std::vector<Region> regions(groups.count());
  mask.for_each_span([&](Span span) {
    Region& region = regions[groups.of(span)];
    region.box.include(Box{span.begin, span.y, span.end - span.begin, 1});
    region.pixels += span.end - span.begin;
  });

  std::vector<std::vector<Sample>> samples(regions.size());
  std::vector<int64_t> skip(regions.size());
  mask.for_each_span([&](Span span) {
    const int group = groups.of(span);
    int64_t x = span.begin + skip[group];
    while (x < span.end) {
      samples[group].push_back(sorter.sample({static_cast<int>(x), span.y}));
      // An uneven stride, which cannot fall into step with the region's width.
      const int64_t stride = regions[group].pixels / samples_wanted;
      x += 1 + stride * (std::ssize(samples[group]) % 7) / 3;
    }
    skip[group] = x - span.end;
  });
  for (size_t index = 0; index < regions.size(); ++index) {
    classify(regions[index], samples[index], surroundings(actual, regions[index].box));
  }
  return regions;
}

// An inserted or deleted row may be wider than the content that it pushed.
bool is_part_of_gap(const Region& region, const Move& move) {
  constexpr int reach = 4 * cell_side;
  const int height = std::abs(move.by.y);
  Box swept = move.to;
  swept.include(move.from());
  const bool touches = !swept.grown(1, 1).overlap(region.box).empty();
  if (move.by.x != 0 || move.to.overlap(region.box) == region.box ||
      (region.kind == RegionKind::recoloured && !touches)) {
    return false;
  }
  return std::ranges::any_of(std::array{swept.y, swept.bottom() - height}, [&](int top) {
    const Box band = Box{swept.x, top, swept.width, height}.grown(reach, height / 2);
    return band.overlap(region.box).height == region.box.height &&
           !band.overlap(region.box).empty();
  });
}

// At a fractional scale, one move is rounded up for some rows and down for others.
void merge_near_moves(std::vector<Region>& regions, size_t moves) {
  for (size_t later = 1; later < moves; ++later) {
    Region& extra = regions[later];
    for (Region& main : std::span(regions).first(later)) {
      if (main.pixels > 0 && std::abs(main.dx - extra.dx) + std::abs(main.dy - extra.dy) == 1 &&
          !main.box.overlap(extra.box).empty()) {
        main.box.include(extra.box);
        main.pixels += std::exchange(extra.pixels, 0);
      }
    }
  }
}

}  // namespace

Findings find_regions(const Differences& differences, VisionSource vision) {
  const auto moves =
      find_moves(differences.pictures, differences.changed, differences.comparison.pixels);
  const Sorter sorter(differences, moves);
  Findings findings{.differing = differences.changed};
  const Mask rest = sorter.sort(findings);
  for (Region& region : group_and_classify(rest, sorter, differences.pictures.actual(), vision)) {
    const auto move =
        std::ranges::find_if(moves, [&](const Move& one) { return is_part_of_gap(region, one); });
    if (move == moves.end()) {
      findings.regions.push_back(std::move(region));
    } else {
      findings.regions[move - moves.begin()].box.include(region.box);
      findings.regions[move - moves.begin()].pixels += region.pixels;
    }
  }
  merge_near_moves(findings.regions, moves.size());
  std::erase_if(findings.regions, [](const Region& region) { return region.pixels == 0; });
  std::ranges::stable_sort(findings.regions, {}, [](const Region& region) {
    return std::pair(region.box.y, region.box.x);
  });
  return findings;
}

}  // namespace framegate::image
