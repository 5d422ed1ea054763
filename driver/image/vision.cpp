#include "image/vision.h"

#include <opencv2/imgproc.hpp>

namespace framegate::image {
namespace {

cv::Mat matrix_of(Plane plane) {
  return {plane.size.height, plane.size.width, CV_8U, plane.data, plane.stride};
}

int group(Plane cells, Size gap, int32_t* groups) {
  cv::Mat joined;
  cv::dilate(matrix_of(cells), joined, cv::Mat::ones(gap.height + 1, gap.width + 1, CV_8U));
  cv::Mat labels(joined.size(), CV_32S, groups);
  return cv::connectedComponents(joined, labels, 8, CV_32S) - 1;
}

void annotate(Plane canvas, Box box, const char* caption, uint8_t colour, uint8_t ink) {
  constexpr int margin = 3;
  constexpr double scale = 0.45;
  cv::Mat picture = matrix_of(canvas);
  const Box around = box.grown(margin, margin).overlap({0, 0, picture.cols, picture.rows});
  cv::rectangle(picture, cv::Rect(around.x, around.y, around.width, around.height), colour, 2);

  int descent = 0;
  const cv::Size text = cv::getTextSize(caption, cv::FONT_HERSHEY_SIMPLEX, scale, 1, &descent);
  cv::Rect tag(0, 0, text.width + 2 * margin, text.height + descent + 2 * margin);
  tag.x = std::max(0, std::min(around.x - 1, picture.cols - tag.width));
  if (around.y >= tag.height) {
    tag.y = around.y - tag.height;
  } else if (around.bottom() + tag.height <= picture.rows) {
    tag.y = around.bottom();
  } else if (around.height < 8 * tag.height) {
    return;  // it would hide the change
  }
  cv::rectangle(picture, tag, colour, cv::FILLED);
  cv::putText(picture, caption, {tag.x + margin, tag.y + margin + text.height},
              cv::FONT_HERSHEY_SIMPLEX, scale, ink);
}

}  // namespace

const Vision* framegate_vision() {
  static const Vision vision = [] {
    cv::setNumThreads(0);  // the grids are small, and callers bring their own threads
    return Vision{group, annotate};
  }();
  return &vision;
}

}  // namespace framegate::image
