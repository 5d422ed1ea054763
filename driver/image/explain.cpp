#include "image/explain.h"

#include <future>

#include "image/diff_image.h"
#include "image/scan.h"
#include "image/side_thread.h"

namespace framegate::image {

Explanation explain(Png expected, Png actual, const Tolerance& tolerance, DiffImage diff_image,
                    Threads threads, VisionSource vision) {
  const Pair pair(expected, actual);
  if (const auto foregone = pair.foregone()) {
    return {*foregone};
  }
  Pictures pictures(pair.layout);
  Mask changed(pair.layout.size);
  std::jthread loading;
  ScanOutput output{.tally = {.mask = &changed}};
  output.on_rows = [&](const uint8_t* expected_row, const uint8_t* actual_row) {
    pictures.add_rows(expected_row, actual_row);
    if (threads == Threads::two && output.tally.pixels > 0 && !loading.joinable()) {
      // If this fails, so does the call that needs it, which is where the error belongs.
      loading = side_thread(std::packaged_task<const Vision*()>(vision));
    }
  };
  const Comparison comparison = scan(pair, tolerance, threads, output);
  if (comparison.same) {
    return {comparison};
  }

  // Pixels that only one image has are a finding, even where the rule sees no difference in them.
  const Size canvas = pair.layout.size;
  const int shared_width = std::min(comparison.expected.width, comparison.actual.width);
  const int shared_height = std::min(comparison.expected.height, comparison.actual.height);
  for (int y = 0; y < canvas.height; ++y) {
    changed.add(Span{y, y < shared_height ? shared_width : 0, canvas.width});
  }

  const Differences differences{pictures, changed, comparison, tolerance};
  Findings findings = find_regions(differences, vision);
  std::string diff_png;
  if (diff_image == DiffImage::draw) {
    diff_png = draw_diff(differences, findings, vision);
  }
  return {comparison, std::move(findings.regions), std::move(diff_png)};
}

}  // namespace framegate::image
