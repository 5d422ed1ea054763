#include "judge/still.h"

#include <algorithm>

#include "image/explain.h"
#include "judge/golden.h"
#include "tmux/screen/difference.h"
#include "tmux/screen/format.h"

namespace framegate {
namespace {

// The smallest element that covers most of the box; of equals, the one nested deepest.
std::string element_under(const image::Box& box, const std::vector<ElementBox>& elements) {
  const auto overlap = [](double start, double length, double other_start, double other_length) {
    return std::max(
        std::min(start + length, other_start + other_length) - std::max(start, other_start), 0.0);
  };
  const auto area = [](const auto& shape) {
    return static_cast<double>(shape.width) * shape.height;
  };
  const ElementBox* best = nullptr;
  for (const ElementBox& element : elements) {
    const double covered = overlap(box.x, box.width, element.x, element.width) *
                           overlap(box.y, box.height, element.y, element.height);
    if (covered * 2 >= area(box) && (best == nullptr || area(element) <= area(*best))) {
      best = &element;
    }
  }
  return best != nullptr ? best->name : "";
}

StillDifference compare_images(const StillPlan& still, image::Png expected,
                               const Capture& capture) {
  image::Tolerance tolerance{.rule = image::parse_rule(still.rule),
                             .max_pixels = still.max_pixels,
                             .max_ratio = still.max_ratio};
  tolerance.threshold = still.threshold.value_or(tolerance.threshold);
  image::Explanation found = image::explain(expected, {capture.bytes, "the capture"}, tolerance);
  const image::Comparison& comparison = found.comparison;
  StillDifference difference{
      .same = comparison.same, .pixels = comparison.pixels, .diff = std::move(found.diff_png)};
  if (comparison.expected != comparison.actual) {
    difference.message =
        fmt::format("its size went from {}x{} to {}x{}", comparison.expected.width,
                    comparison.expected.height, comparison.actual.width, comparison.actual.height);
  } else if (!comparison.same) {
    difference.message = fmt::format("{} pixels differ", comparison.pixels);
  }
  for (const image::Region& region : found.regions) {
    difference.regions.push_back({region.box.x, region.box.y, region.box.width, region.box.height,
                                  std::string(name_of(region.kind)), describe(region),
                                  element_under(region.box, capture.elements), region.pixels});
  }
  return difference;
}

StillDifference compare_terminals(const tmux::Screen& expected, const tmux::Screen& actual) {
  const tmux::Difference found = tmux::compare_screens(expected, actual);
  if (found.same()) {
    return {};
  }
  StillDifference difference{.same = false,
                             .pixels = found.cells,
                             .message = fmt::format("{} cells differ", found.cells),
                             .diff = tmux::text_difference(expected, actual)};
  if (expected.whole() != actual.whole()) {
    difference.message = fmt::format("its size went from {}x{} to {}x{}", expected.width(),
                                     expected.height(), actual.width(), actual.height());
  }
  for (const auto& [area, cells, description] : found.areas) {
    difference.regions.push_back(
        {area.column, area.row, area.columns, area.rows, "changed", description, "", cells});
  }
  return difference;
}

}  // namespace

StillDifference compare_still(const StillPlan& still, std::string_view expected,
                              std::string_view expected_name, const Capture& capture) {
  if (is_screen(still.golden)) {
    return compare_terminals(tmux::parse_screen(expected, expected_name),
                             tmux::parse_screen(capture.bytes, "the capture"));
  }
  return compare_images(still, {expected, expected_name}, capture);
}

std::vector<RegionResult> restless_regions(const Capture& capture) {
  std::vector<RegionResult> regions;
  regions.reserve(capture.elements.size());
  for (const auto& [name, x, y, width, height] : capture.elements) {
    regions.push_back({x, y, width, height, "changed", "keeps changing", name});
  }
  return regions;
}

}  // namespace framegate
