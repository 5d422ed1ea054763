#pragma once

#include <span>
#include <vector>

#include "image/playwright_rule.h"
#include "image/tally.h"

namespace framegate::image {

// Counts what Playwright's rule counts, and every pixel of a coherent patch of differences.
// Patches are followed from row to row, so it holds only those that are still in doubt.
class DefaultRule {
 public:
  // Differences of up to so many levels are noise.
  static int noise_floor(double threshold);

  DefaultRule(const Window& expected, const Window& actual, double threshold, Tally& tally);

  // `spans` are the pixels of one row that are above the noise floor, from left to right.
  // Call it for every row in turn, and then once with none.
  void judge_row(std::span<const Span> spans);

 private:
  struct Suspect {
    Point at;
    bool solid;
  };
  struct Patch {
    int parent = 0;  // itself, or the patch that it has been joined to
    int pixels = 0;
    int solid = 0;
    int weight = 0;  // of its heaviest pixel
    int last_row = 0;
    std::vector<Suspect> uncounted;

    bool is_coherent() const;
  };
  struct Run {
    Span span;
    int patch;
  };
  // Stands for every patch that has been found coherent.
  static constexpr int coherent = 0;

  int root(int patch);
  int new_patch();
  int join(int first, int second);
  int grow(int patch, Span span);
  void close(int patch);
  int weight(Point at) const;
  bool is_solid(Point at) const;

  const Window& expected_;
  const Window& actual_;
  PlaywrightRule playwright_;
  int floor_;
  int alpha_limit_;
  Tally& tally_;
  int row_ = 0;
  std::vector<Patch> patches_;
  std::vector<int> open_;
  std::vector<int> unused_;
  std::vector<Run> above_;
  std::vector<Run> current_;
  int64_t strays_ = 0;
  std::vector<Point> uncounted_strays_;
};

}  // namespace framegate::image
