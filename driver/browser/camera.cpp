#include "browser/camera.h"

#include <cmath>

#include "image/png.h"

namespace framegate {
namespace {

constexpr double max_pixels = 150e6;

}  // namespace

Json Camera::read_layout() {
  Json layout = page_.tab().invoke_top("layout", nullptr, deadline_);
  zoom_ = layout.at("zoom");
  return layout;
}

Box Camera::whole_page() {
  return read_layout().at("page");
}

const Box& Camera::area() {
  if (!area_) {
    area_ = read_layout().at("view");
  }
  return *area_;
}

std::string Camera::expose(const Json& clip, double width, double height) {
  // The first frames at a new size may be empty, or still have the old one.
  for (int tries_left = 100;; --tries_left) {
    std::string png = page_.frames().shoot(clip, deadline_).png;
    const image::Size size = png.empty() ? image::Size() : image::size_of({png, "a capture"});
    if (std::abs(size.width - width) < 1 && std::abs(size.height - height) < 1) {
      return png;
    }
    if (tries_left == 0 || deadline_.passed()) {
      throw Broken("Chromium gave an image of {}x{}, not {:.0f}x{:.0f}", size.width, size.height,
                   width, height);
    }
  }
}

std::string Camera::shoot_viewport() {
  const Json& size = page_.settings().at("viewport");
  const double scale = page_.settings().at("scale");
  const double width = size.at("width");
  const double height = size.at("height");
  area_.reset();
  if (scale == 1 || !page_.frames().on_demand()) {
    return expose(Json::object(), width * scale, height * scale);
  }
  // Begin-frame would give an image at a scale of 1.
  const Box view = area();
  return shoot({view.x, view.y, width / zoom_, height / zoom_});
}

std::string Camera::shoot(const Box& area) {
  const Box view = read_layout().at("view");
  const double scale = pixels_per_css_pixel();
  if (area.width * area.height * scale * scale > max_pixels) {
    throw Broken("a still of {:.0f}x{:.0f} is past the limit of {:.0f} megapixels",
                 area.width * scale, area.height * scale, max_pixels / 1e6);
  }
  area_ = area;
  Json clip = area;
  clip["scale"] = zoom_;
  Tab& tab = page_.tab();
  const bool beyond = area.x < view.x || area.y < view.y ||
                      area.x + area.width > view.x + view.width ||
                      area.y + area.height > view.y + view.height;
  const bool hidden_frames = beyond && tab.documents(deadline_).size() > 1 &&
                             tab.invoke_top("hasUnpaintedFrames", nullptr, deadline_);
  if (!page_.frames().on_demand()) {
    if (hidden_frames) {
      throw Broken(
          "this Chromium leaves another origin's frame blank while it is out of view. Use "
          "chromium-headless-shell, or `hide` the frame");
    }
    return expose({{"clip", clip}}, area.width * scale, area.height * scale);
  }

  const Json screen = screen_of(page_.settings());
  Json framed = screen;
  framed["viewport"] = clip;
  tab.call("Emulation.setDeviceMetricsOverride", framed, deadline_);
  if (hidden_frames) {
    tab.invoke_top("liftFrames", true, deadline_);
    for (int frame = 0; frame < 3; ++frame) {
      page_.frames().draw(deadline_);
    }
    tab.invoke_top("liftFrames", false, deadline_);
  }
  std::string png = expose(Json::object(), area.width * scale, area.height * scale);
  tab.call("Emulation.setDeviceMetricsOverride", screen, deadline_);
  return png;
}

}  // namespace framegate
