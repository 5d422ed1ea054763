// When Chromium draws an unchanged page again, with other tiles or layers, it shifts how much of
// each edge pixel a curve covers. Such a pixel stays between the colours around it, and moves by a
// part of their contrast. A real change brings in a colour that was not there, or moves an edge
// outright. bench/accuracy has the renders that these limits come from.

#include "image/default_rule.h"

namespace framegate::image {
namespace {

constexpr double usual_threshold = 0.2;

// A patch is coherent once it has any one of these.
constexpr int coherent_solid_pixels = 5;
constexpr int coherent_pixels = 400;
constexpr int coherent_weight = 450;
constexpr int coherent_weight_with_solid = 150;

constexpr int fewest_to_weigh = 3;
constexpr int solid_percent_of_contrast = 70;
constexpr int largest_gap = 2;  // along a row, so that a dashed line is one patch
// More solid pixels than this are a change, however they are scattered.
constexpr int most_strays = 100;

struct Range {
  int low = 255;
  int high = 0;

  void include(int level) {
    low = std::min(low, level);
    high = std::max(high, level);
  }
  int outside_by(int level) const { return std::max(low - level, level - high); }
};

}  // namespace

int DefaultRule::noise_floor(double threshold) {
  // Never above 255 * threshold, below which Playwright's rule counts nothing.
  const double raised = std::max(0.0, (threshold - usual_threshold) / (1 - usual_threshold));
  return static_cast<int>(std::min(255 * threshold, noise_levels + raised * (255 - noise_levels)));
}

DefaultRule::DefaultRule(const Window& expected, const Window& actual, double threshold,
                         Tally& tally)
    : expected_(expected),
      actual_(actual),
      playwright_(expected, actual, threshold),
      floor_(noise_floor(threshold)),
      alpha_limit_(static_cast<int>(255 * threshold)),
      tally_(tally),
      patches_(1) {}

// The sum of the differences within 3x3, if there are several. It stops at what is enough.
int DefaultRule::weight(Point at) const {
  int pixels = 0;
  int levels = 0;
  actual_.any_around(at, [&](Point near) {
    const int apart = visible_distance(expected_[near], actual_[near]);
    if (apart > floor_) {
      ++pixels;
      levels += apart;
    }
    return pixels >= fewest_to_weigh && levels >= coherent_weight;
  });
  return pixels >= fewest_to_weigh ? levels : 0;
}

bool DefaultRule::Patch::is_coherent() const {
  return pixels >= coherent_pixels || solid >= coherent_solid_pixels ||
         weight >= (solid > 0 ? coherent_weight_with_solid : coherent_weight);
}

// Whether a change in the coverage of an edge cannot account for this pixel.
bool DefaultRule::is_solid(Point at) const {
  std::array<Range, 4> before;
  std::array<Range, 4> after;
  actual_.any_around(at, [&](Point near) {
    for (int index = 0; index < 4; ++index) {
      before[index].include(channel(expected_[near], index));
      after[index].include(channel(actual_[near], index));
    }
    return false;
  });
  int contrast = 0;
  for (int index = 0; index < 4; ++index) {
    if (before[index].outside_by(channel(actual_[at], index)) > floor_ ||
        after[index].outside_by(channel(expected_[at], index)) > floor_) {
      return true;
    }
    contrast = std::max(
        {contrast, before[index].high - before[index].low, after[index].high - after[index].low});
  }
  return 100 * distance(expected_[at], actual_[at]) >= solid_percent_of_contrast * contrast;
}

int DefaultRule::root(int patch) {
  while (patches_[patch].parent != patch) {
    patch = patches_[patch].parent;
  }
  return patch;
}

int DefaultRule::new_patch() {
  if (unused_.empty()) {
    unused_.push_back(static_cast<int>(patches_.size()));
    patches_.emplace_back();
  }
  const int patch = unused_.back();
  unused_.pop_back();
  patches_[patch].parent = patch;
  patches_[patch].pixels = 0;
  patches_[patch].solid = 0;
  patches_[patch].weight = 0;
  open_.push_back(patch);
  return patch;
}

// Both are roots, and so is the result.
int DefaultRule::join(int first, int second) {
  if (first == second) {
    return first;
  }
  const int kept = std::min(first, second);
  Patch& into = patches_[kept];
  Patch& from = patches_[std::max(first, second)];
  if (kept == coherent) {
    for (const Suspect& suspect : from.uncounted) {
      tally_.add(suspect.at);
    }
  } else {
    into.pixels += from.pixels;
    into.solid += from.solid;
    into.weight = std::max(into.weight, from.weight);
    into.uncounted.insert(into.uncounted.end(), from.uncounted.begin(), from.uncounted.end());
  }
  from.uncounted.clear();
  from.parent = kept;
  return kept;
}

// Adds a span to a root patch, and returns the root that it then has.
int DefaultRule::grow(int patch, Span span) {
  if (patch != coherent) {
    Patch& doubted = patches_[patch];
    doubted.pixels += span.end - span.begin;
    for (; span.begin < span.end; ++span.begin) {
      const Point at{span.begin, span.y};
      doubted.weight = std::max(doubted.weight, weight(at));
      if (doubted.is_coherent()) {
        break;
      }
      const bool solid = is_solid(at);
      doubted.solid += solid ? 1 : 0;
      if (doubted.is_coherent()) {
        break;
      }
      if (playwright_.counts(at) ||
          std::abs(alpha(expected_[at]) - alpha(actual_[at])) > alpha_limit_) {
        tally_.add(at);
      } else {
        doubted.uncounted.push_back({at, solid});
      }
    }
    if (span.begin == span.end) {
      return patch;
    }
  }
  tally_.add(span);
  return join(coherent, patch);
}

// The patch has ended without becoming coherent.
void DefaultRule::close(int patch) {
  for (const Suspect& suspect : patches_[patch].uncounted) {
    if (suspect.solid) {
      uncounted_strays_.push_back(suspect.at);
      ++strays_;
    }
  }
  patches_[patch].uncounted.clear();
  if (strays_ > most_strays) {
    for (const Point at : uncounted_strays_) {
      tally_.add(at);
    }
    uncounted_strays_.clear();
  }
}

void DefaultRule::judge_row(std::span<const Span> spans) {
  ++row_;
  current_.clear();
  auto first_near = above_.begin();
  for (const Span span : spans) {
    int patch = -1;
    const auto touch = [&](const Run& run) {
      patch = patch < 0 ? root(run.patch) : join(patch, root(run.patch));
    };
    if (!current_.empty() && span.begin - current_.back().span.end <= largest_gap) {
      touch(current_.back());
    }
    while (first_near != above_.end() && first_near->span.end < span.begin) {
      ++first_near;
    }
    for (auto run = first_near; run != above_.end() && run->span.begin <= span.end; ++run) {
      touch(*run);
    }
    current_.push_back({span, grow(patch < 0 ? new_patch() : patch, span)});
  }

  for (Run& run : current_) {
    run.patch = root(run.patch);
    patches_[run.patch].last_row = row_;
  }
  std::erase_if(open_, [&](int patch) {
    if (patches_[patch].last_row == row_) {
      return false;
    }
    close(patch);
    unused_.push_back(patch);
    return true;
  });
  std::swap(above_, current_);
}

}  // namespace framegate::image
