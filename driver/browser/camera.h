#pragma once

#include "browser/emulation.h"
#include "browser/page.h"

namespace framegate {

// Shoots any area of a page at the page's scale, without the page seeing a resize.
class Camera {
 public:
  Camera(Page& page, Deadline deadline) : page_(page), deadline_(deadline) {}

  // Each checks the size of the image. They throw Broken, and DocumentGone.
  std::string shoot_viewport();
  std::string shoot(const Box& area);

  // The document's area and the viewport's, as they are now.
  Box whole_page();

  // Of the last shot.
  const Box& area();
  double pixels_per_css_pixel() const { return zoom_ * page_.settings().at("scale").get<double>(); }

 private:
  Json read_layout();
  std::string expose(const Json& clip, double width, double height);

  Page& page_;
  Deadline deadline_;
  std::optional<Box> area_;
  double zoom_ = 1;  // a phone zooms out to fit a wide page
};

}  // namespace framegate
