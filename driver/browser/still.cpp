#include "browser/still.h"

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "browser/camera.h"
#include "browser/locate.h"
#include "browser/rest.h"
#include "image/explain.h"

namespace framegate {
namespace {

// A shot that would mislead, and so must never become a golden.
struct Untrusted {
  std::string reason;
};

bool overlaps(const ElementBox& a, const image::Box& b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// Without its sheet a font is not even declared, so only the address can tell.
bool may_hold_fonts(const Traffic::Request& sheet) {
  const std::string url = lower_case(sheet.url);
  return url.find("font") != std::string::npos || url.find("typekit") != std::string::npos;
}

class Still {
 public:
  Still(Page& page, const Json& still, Deadline deadline)
      : page_(page),
        tab_(page.tab()),
        still_(still),
        deadline_(deadline),
        camera_(page, deadline) {}

  Capture take(const std::optional<std::string>& golden_hash) {
    Capture capture;
    if (still_.contains("of")) {
      locate(page_, still_.at("of"), {}, deadline_);  // its timers run until it is there
    }
    Rest rest(page_, still_, golden_hash.value_or(""), deadline_);
    try {
      capture.bytes = shoot(rest);
      check_page(rest);
    } catch (const Unrest& unrest) {
      blame(unrest, capture);
    } catch (const Untrusted& untrusted) {
      capture.error = untrusted.reason;
    }
    capture.hash = sha256(capture.bytes);
    if (capture.error.empty() && capture.unsettled.empty() && golden_hash) {
      if (capture.hash == golden_hash) {
        capture.bytes.clear();
      } else {
        capture.elements = in_pixels(tab_.invoke_top("elementsIn", camera_.area(), deadline_));
      }
    }
    return capture;
  }

 private:
  std::string shoot(Rest& rest) {
    while (true) {
      try {
        if (still_.contains("of")) {
          return shoot_element(rest);
        }
        if (still_.value("full_page", false)) {
          return shoot_full_page(rest);
        }
        return rest.shoot([&] { return camera_.shoot_viewport(); });
      } catch (const DocumentGone&) {
        if (deadline_.passed()) {
          throw Unrest{"it keeps navigating"};
        }
      }
    }
  }

  // Where a document's viewport begins in the top one. A document scrolls inside its frame.
  Point origin_of(const Document& document) {
    Point origin;
    for (Document frame = document; !frame.parent.empty(); frame = tab_.parent_of(frame)) {
      const Point inset = tab_.invoke_on_frame(frame, "frameOrigin", nullptr, deadline_);
      const Box view = tab_.invoke(frame, "layout", nullptr, deadline_).at("view");
      origin = {origin.x + inset.x - view.x, origin.y + inset.y - view.y};
    }
    return origin;
  }

  std::string shoot_element(Rest& rest) {
    rest.calm();
    const Document document = locate(page_, still_.at("of"), {}, deadline_).document;
    Json cut = tab_.invoke(document, "revealElement", nullptr, deadline_);
    for (Document frame = document; cut.is_null() && !frame.parent.empty();
         frame = tab_.parent_of(frame)) {
      cut = tab_.invoke_on_frame(frame, "revealElement", nullptr, deadline_);
    }
    if (!cut.is_null()) {
      throw Untrusted{plain_text(cut) +
                      ", so part of it is cut off: `resize` the page, or take the scroller"};
    }
    return rest.shoot([&] {
      const Json found = tab_.invoke(document, "chosenBox", nullptr, deadline_);
      if (found.is_null()) {
        throw DocumentGone();  // it was drawn anew: find it again
      }
      const Box box = found;
      const Point origin = origin_of(document);
      return camera_.shoot(
          {std::round(box.x + origin.x), std::round(box.y + origin.y), box.width, box.height});
    });
  }

  // Scrolls through the page as a reader would, so that all that is lazy comes in.
  std::string shoot_full_page(Rest& rest) {
    rest.calm();
    if (const Json panel = tab_.invoke_top("innerPanel", nullptr, deadline_); !panel.is_null()) {
      throw Untrusted{
          fmt::format("the document does not scroll, but {} does: `resize` the page until "
                      "that fits, or `scroll` it and take more stills",
                      plain_text(panel))};
    }
    // Scrolling would take the element from under the mouse.
    const Json home =
        page_.hovering ? tab_.invoke_top("layout", nullptr, deadline_).at("view").at("y") : Json(0);
    if (tab_.invoke_top("beginFullPage", nullptr, deadline_)) {
      // Halves, so that an element on the edge of one screen is well inside another.
      const double stride = page_.settings().at("viewport").at("height").get<double>() / 2;
      for (int stop = 0; stop * stride < camera_.whole_page().height; ++stop) {
        tab_.invoke_top("scrollPage", stop * stride, deadline_);
        page_.frames().draw(deadline_);
        if (rest.stirred() || rest.timer_soon()) {
          rest.calm();
        }
        if (deadline_.passed()) {
          throw Unrest{"it keeps growing as it is scrolled"};
        }
      }
    }
    tab_.invoke_top("scrollPage", home, deadline_);
    return rest.shoot([&] { return camera_.shoot(camera_.whole_page()); });
  }

  void check_page(const Rest& rest) {
    std::vector<std::string> fonts;
    for (const Traffic::Request& request : page_.traffic().failed()) {
      if (request.type == "Image") {
        page_.note("an image failed to load: " + describe_failure(request));
      } else if (request.type == "Font") {
        fonts.push_back(describe_failure(request));
      } else if (request.type == "Stylesheet" && may_hold_fonts(request)) {
        throw Untrusted{"a style sheet of web fonts failed to load: " + describe_failure(request)};
      } else if (request.type == "Stylesheet" || request.type == "Script" ||
                 request.type == "Document") {
        page_.note("failed to load: " + describe_failure(request));
      }
    }
    if (!rest.failed_fonts().empty()) {
      throw Untrusted{fmt::format("the web font '{}' failed to load{}{}",
                                  join(rest.failed_fonts(), "', '"), fonts.empty() ? "" : ": ",
                                  join(fonts, "; "))};
    }
    if (!tab_.unreachable_url().empty()) {
      throw Untrusted{"this is Chromium's error page for " + tab_.unreachable_url()};
    }
    constexpr int first_error = 400;
    const int status = page_.traffic().document_status();
    if (status >= first_error && status != still_.value("status", 0)) {
      throw Untrusted{
          fmt::format("{} is an error page, with status {}. If that is meant, give the "
                      "still `status: {}`",
                      tab_.url(), status, status)};
    }
    if (tab_.url() == "about:blank" && tab_.invoke_top("isEmpty", nullptr, deadline_)) {
      throw Untrusted{"no page is open: give `browser` a `url`, or add a `goto`"};
    }
  }

  std::vector<ElementBox> in_pixels(const Json& elements, Point origin = {}) {
    const Box area = camera_.area();
    const auto scaled = [&](double css) {
      return static_cast<int>(std::lround(css * camera_.pixels_per_css_pixel()));
    };
    std::vector<ElementBox> boxes;
    for (const Json& element : elements) {
      const Box box = element;
      boxes.push_back({element.at("name"), scaled(box.x + origin.x - area.x),
                       scaled(box.y + origin.y - area.y), scaled(box.width), scaled(box.height)});
    }
    return boxes;
  }

  // Names what was written, or else what stands, where the last two shots differ.
  void blame(const Unrest& unrest, Capture& capture) {
    const Deadline soon = Deadline::after(5s);
    deadline_ = soon;
    capture.unsettled = unrest.reason;
    capture.bytes = unrest.after.empty() ? shoot_viewport(page_, soon) : unrest.after;
    std::vector<image::Region> regions;
    if (!unrest.before.empty()) {
      regions = image::explain({unrest.before}, {unrest.after}, {.rule = image::Rule::exact},
                               image::DiffImage::skip)
                    .regions;
    }
    try {
      std::vector<ElementBox> suspects;
      for (const Document& document : tab_.documents(soon)) {
        std::ranges::move(
            in_pixels(tab_.invoke(document, "takeSuspects", nullptr, soon), origin_of(document)),
            std::back_inserter(suspects));
      }
      const std::vector<ElementBox> all =
          in_pixels(tab_.invoke_top("elementsIn", camera_.area(), soon));
      for (const image::Region& region : regions) {
        const std::string* name = smallest_over(suspects, region.box);
        name = name != nullptr ? name : smallest_over(all, region.box);
        capture.elements.push_back({name != nullptr ? *name : "the page", region.box.x,
                                    region.box.y, region.box.width, region.box.height});
      }
      constexpr size_t most_named = 3;
      if (regions.empty()) {
        suspects.resize(std::min(suspects.size(), most_named));
        capture.elements =
            unrest.reason.find("messages") != std::string::npos || !unrest.after.empty()
                ? suspects
                : std::vector<ElementBox>();
      }
    } catch (const DocumentGone&) {
      capture.elements.clear();
    }
  }

  static const std::string* smallest_over(const std::vector<ElementBox>& elements,
                                          const image::Box& box) {
    const ElementBox* best = nullptr;
    const auto area = [](const ElementBox& one) { return std::int64_t{one.width} * one.height; };
    for (const ElementBox& element : elements) {
      best = overlaps(element, box) && (best == nullptr || area(element) <= area(*best)) ? &element
                                                                                         : best;
    }
    return best != nullptr ? &best->name : nullptr;
  }

  Page& page_;
  Tab& tab_;
  const Json& still_;
  Deadline deadline_;
  Camera camera_;
};

}  // namespace

Capture take_still(Page& page, const Json& still, const std::optional<std::string>& golden_hash,
                   Deadline deadline) {
  return Still(page, still, deadline).take(golden_hash);
}

std::string shoot_viewport(Page& page, Deadline deadline) {
  return Camera(page, deadline).shoot_viewport();
}

}  // namespace framegate
