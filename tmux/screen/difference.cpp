#include "tmux/screen/difference.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "tmux/screen/style_words.h"

namespace framegate::tmux {
namespace {

// Changes in one row with no more equal cells than this between them are one finding.
constexpr int bridged_gap = 3;

std::string span(std::string_view noun, int first, int count) {
  return count == 1 ? fmt::format("{} {}", noun, first)
                    : fmt::format("{}s {}-{}", noun, first, first + count - 1);
}

std::string style_name(const Style& style) {
  return style == Style{} ? "plain" : style_words(style);
}

std::string describe(const Screen& expected, const Screen& actual, Area area) {
  const std::string place =
      span("row", area.row, area.rows) + ", " + span("column", area.column, area.columns);
  const auto before = lines_of(expected, area);
  const auto after = lines_of(actual, area);
  const auto [was, is] = std::ranges::mismatch(before, after);
  if (was != before.end()) {
    return fmt::format("{}: '{}' became '{}'", place, shorten(trim(*was), 60),
                       shorten(trim(*is), 60));
  }
  const auto [old_cell, new_cell] =
      std::mismatch(expected.rows[area.row].begin() + area.column, expected.rows[area.row].end(),
                    actual.rows[area.row].begin() + area.column);
  const std::string_view text = trim(after.front());
  return fmt::format("{}: {} went from {} to {}", place,
                     text.empty() ? "blank cells" : "'" + shorten(text, 60) + "'",
                     style_name(old_cell->style), style_name(new_cell->style));
}

std::vector<ChangedArea> changes_in_row(const Row& expected, const Row& actual, int row) {
  std::vector<ChangedArea> runs;
  for (int column = 0; column < std::min(std::ssize(expected), std::ssize(actual)); ++column) {
    if (expected[column] == actual[column]) {
      continue;
    }
    if (runs.empty() || column - runs.back().area.column - runs.back().area.columns > bridged_gap) {
      runs.push_back({.area = {row, column, 1, 0}});
    }
    runs.back().area.columns = column + 1 - runs.back().area.column;
    ++runs.back().cells;
  }
  return runs;
}

// Into an area that it touches from below, if there is one.
void add_run(std::vector<ChangedArea>& areas, const ChangedArea& run) {
  const int run_end = run.area.column + run.area.columns;
  for (auto above = areas.rbegin(); above != areas.rend(); ++above) {
    Area& area = above->area;
    const int end = area.column + area.columns;
    if (area.row + area.rows >= run.area.row && area.column < run_end && run.area.column < end) {
      area.column = std::min(area.column, run.area.column);
      area.columns = std::max(end, run_end) - area.column;
      area.rows = run.area.row + 1 - area.row;
      above->cells += run.cells;
      return;
    }
  }
  areas.push_back(run);
}

std::string cursor_place(const std::optional<Position>& cursor) {
  return cursor ? fmt::format("at row {}, column {}", cursor->row, cursor->column) : "hidden";
}

}  // namespace

Difference compare_screens(const Screen& expected, const Screen& actual) {
  Difference difference;
  std::vector<ChangedArea>& areas = difference.areas;
  const Area common = expected.clip(actual.whole());
  for (int row = 0; row < common.rows; ++row) {
    for (const ChangedArea& run : changes_in_row(expected.rows[row], actual.rows[row], row)) {
      add_run(areas, run);
    }
  }
  for (ChangedArea& changed : areas) {
    changed.description = describe(expected, actual, changed.area);
  }
  if (expected.whole() != actual.whole()) {
    const int unshared = expected.width() * expected.height() + actual.width() * actual.height() -
                         2 * common.rows * common.columns;
    areas.insert(areas.begin(), {actual.whole(), unshared,
                                 fmt::format("the size went from {}x{} to {}x{}", expected.width(),
                                             expected.height(), actual.width(), actual.height())});
  }
  if (expected.cursor != actual.cursor) {
    const Position at = actual.cursor.value_or(expected.cursor.value_or(Position{}));
    areas.push_back({{at.row, at.column, 1, 1},
                     1,
                     fmt::format("the cursor was {} and is {}", cursor_place(expected.cursor),
                                 cursor_place(actual.cursor))});
  }
  for (const ChangedArea& changed : areas) {
    difference.cells += changed.cells;
  }
  return difference;
}

std::string text_difference(const Screen& expected, const Screen& actual) {
  auto before = split(text_of(expected), '\n');
  auto after = split(text_of(actual), '\n');
  before.resize(std::max(before.size(), after.size()));
  after.resize(before.size());
  std::string text;
  for (size_t row = 0; row < before.size(); ++row) {
    if (before[row] != after[row]) {
      text += fmt::format("-{0:3} |{1}\n+{0:3} |{2}\n", row, before[row], after[row]);
    }
  }
  return text;
}

}  // namespace framegate::tmux
