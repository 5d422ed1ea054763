#include "browser/input.h"

#include <cctype>

namespace framegate {
namespace {

struct Event {
  std::string method;
  Json params;
};

int modifiers_of(const Key& key) {
  return (key.alt ? 1 : 0) + (key.control ? 2 : 0) + (key.meta ? 4 : 0) + (key.shift ? 8 : 0);
}

// A key of the US layout.
struct PhysicalKey {
  std::string code;
  int number = 0;
  char shifted = 0;
};

PhysicalKey physical_key(char c) {
  const auto upper = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  if (upper >= 'A' && upper <= 'Z') {
    return {std::string("Key") + upper, upper, upper};
  }
  constexpr std::string_view digits = "0123456789";
  constexpr std::string_view over_digits = ")!@#$%^&*(";
  if (const size_t at = std::min(digits.find(c), over_digits.find(c));
      at != std::string_view::npos) {
    return {std::string("Digit") + digits[at], digits[at], over_digits[at]};
  }
  static const std::vector<std::pair<char, PhysicalKey>> others = {
      {' ', {"Space", 32, ' '}},         {';', {"Semicolon", 186, ':'}},
      {'=', {"Equal", 187, '+'}},        {',', {"Comma", 188, '<'}},
      {'-', {"Minus", 189, '_'}},        {'.', {"Period", 190, '>'}},
      {'/', {"Slash", 191, '?'}},        {'`', {"Backquote", 192, '~'}},
      {'[', {"BracketLeft", 219, '{'}},  {'\\', {"Backslash", 220, '|'}},
      {']', {"BracketRight", 221, '}'}}, {'\'', {"Quote", 222, '"'}}};
  for (const auto& [plain, key] : others) {
    if (c == plain || c == key.shifted) {
      return key;
    }
  }
  return {};
}

Json key_params(const Key& key) {
  Json params = {{"key", key.name},
                 {"code", key.name},
                 {"windowsVirtualKeyCode", key.code},
                 {"modifiers", modifiers_of(key)}};
  std::string text = key.name == "Enter" ? "\r" : "";
  if (key.code == 0) {
    const PhysicalKey physical = key.name.size() == 1 ? physical_key(key.name[0]) : PhysicalKey();
    text = key.shift && physical.shifted != 0 ? std::string(1, physical.shifted) : key.name;
    params.update(
        {{"key", text}, {"code", physical.code}, {"windowsVirtualKeyCode", physical.number}});
  }
  params["text"] = key.control || key.alt || key.meta ? "" : text;
  return params;
}

Event mouse_event(const char* type, Point at, const Json& more = Json::object()) {
  Json params = {{"type", type}, {"x", at.x}, {"y", at.y}};
  params.update(more);
  return {"Input.dispatchMouseEvent", params};
}

// Chromium hands a move or a wheel to the page only in a frame, unless a click follows it.
enum class Delivery { at_once, in_a_frame };

void dispatch(Page& page, const std::vector<Event>& events, Delivery delivery, Deadline deadline) {
  Tab& tab = page.tab();
  Frames& frames = page.frames();
  frames.draw_once(deadline);
  page.stamp_input(deadline);
  if (events.back().method == "Input.dispatchMouseEvent") {
    page.hovering = events.back().params.at("type") == "mouseMoved";
  }
  std::vector<ReplyPtr> replies;
  replies.reserve(events.size());
  for (const Event& event : events) {
    replies.push_back(tab.send(event.method, event.params));
  }
  try {
    while (delivery == Delivery::in_a_frame && !replies.back()->wait(deadline.within(300us)) &&
           !deadline.passed()) {
      frames.draw(deadline);
    }
    await_all(replies, deadline);
  } catch (const Broken&) {
    // A pop-up may close itself on a click, before it has answered.
    if (tab.ended() != "the page has closed") {
      throw;
    }
  }
}

}  // namespace

void press_key(Page& page, const Key& key, Deadline deadline) {
  Json down = key_params(key);
  Json up = down;
  down["type"] = plain_text(down.at("text")).empty() ? "rawKeyDown" : "keyDown";
  up["type"] = "keyUp";
  up.erase("text");
  dispatch(page, {{"Input.dispatchKeyEvent", down}, {"Input.dispatchKeyEvent", up}},
           Delivery::at_once, deadline);
}

void insert_text(Page& page, const std::string& text, Deadline deadline) {
  dispatch(page, {{"Input.insertText", {{"text", text}}}}, Delivery::at_once, deadline);
}

void move_mouse(Page& page, Point to, Deadline deadline) {
  dispatch(page, {mouse_event("mouseMoved", to)}, Delivery::in_a_frame, deadline);
}

void click_mouse(Page& page, Point at, const Click& click, Deadline deadline) {
  std::vector<Event> events;
  if (page.measuring && !page.first_input) {
    // The way there is no part of the time that the click takes.
    move_mouse(page, at, deadline);
    page.frames().draw(deadline);
    page.first_input.reset();
  } else {
    events.push_back(mouse_event("mouseMoved", at));
  }
  for (int number = 1; number <= click.count; ++number) {
    const Json button = {
        {"button", click.button}, {"clickCount", number}, {"modifiers", modifiers_of(click.held)}};
    events.push_back(mouse_event("mousePressed", at, button));
    events.push_back(mouse_event("mouseReleased", at, button));
  }
  dispatch(page, events, Delivery::at_once, deadline);
}

void turn_wheel(Page& page, Point at, Point distance, Deadline deadline) {
  dispatch(page, {mouse_event("mouseWheel", at, {{"deltaX", distance.x}, {"deltaY", distance.y}})},
           Delivery::in_a_frame, deadline);
  page.frames().draw(deadline);
}

void drag_mouse(Page& page, Point from, const std::function<Point()>& to, Deadline deadline) {
  // A native drag leaves the page for the operating system, so we carry its data ourselves.
  Json data;
  const auto subscription = page.tab().listen([&](const std::string& method, const Json& params) {
    data = method == "Input.dragIntercepted" ? params.at("data") : data;
  });
  page.tab().call("Input.setInterceptDrags", {{"enabled", true}}, deadline);
  const Json held = {{"button", "left"}, {"buttons", 1}};
  const Json once = {{"button", "left"}, {"clickCount", 1}};
  const auto move = [&](Point at) {
    if (data.is_null()) {
      dispatch(page, {mouse_event("mouseMoved", at, held)}, Delivery::in_a_frame, deadline);
      page.frames().draw(deadline);
    }
  };
  dispatch(page, {mouse_event("mouseMoved", from), mouse_event("mousePressed", from, once)},
           Delivery::at_once, deadline);
  constexpr double past_threshold = 6;
  move({from.x + past_threshold, from.y + past_threshold});
  const Point end = to();
  constexpr int strides = 5;
  for (int stride = 1; stride <= strides; ++stride) {
    move({from.x + (end.x - from.x) * stride / strides,
          from.y + (end.y - from.y) * stride / strides});
  }
  if (data.is_null()) {
    dispatch(page, {mouse_event("mouseReleased", end, once)}, Delivery::at_once, deadline);
  }
  for (const char* type : {"dragEnter", "dragOver", "drop"}) {
    if (!data.is_null()) {
      dispatch(page,
               {{"Input.dispatchDragEvent",
                 {{"type", type}, {"x", end.x}, {"y", end.y}, {"data", data}}}},
               Delivery::at_once, deadline);
    }
  }
  page.tab().call("Input.setInterceptDrags", {{"enabled", false}}, deadline);
}

}  // namespace framegate
