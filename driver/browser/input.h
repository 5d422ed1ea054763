#pragma once

#include "base/keys.h"
#include "browser/locate.h"

// Real input events. Each call returns once the page has handled them.

namespace framegate {

void press_key(Page& page, const Key& key, Deadline deadline);

// As an input method would, with no key events.
void insert_text(Page& page, const std::string& text, Deadline deadline);

struct Click {
  std::string button = "left";
  int count = 1;
  Key held;  // just its modifiers
};

void move_mouse(Page& page, Point to, Deadline deadline);
void click_mouse(Page& page, Point at, const Click& click, Deadline deadline);
void turn_wheel(Page& page, Point at, Point distance, Deadline deadline);

// `to` is asked once the button is down, since a drop zone may show only then.
void drag_mouse(Page& page, Point from, const std::function<Point()>& to, Deadline deadline);

}  // namespace framegate
