#include "browser/conditions.h"
#include "browser/input.h"
#include "steps/page_shapes.h"
#include "steps/page_steps.h"
#include "steps/page_surface.h"

namespace framegate {
namespace {

using namespace shape;
constexpr auto needs_page = StepDefinition::Needs::page;

// One element that is ready, and calls to what its document offers for it.
class Element {
 public:
  Element(const StepCall& call, const Readiness& needs) : Element(call, call.args, needs) {}
  Element(const StepCall& call, const Json& target, const Readiness& needs)
      : page(page_of(call)),
        deadline_(call.deadline),
        found_(locate(page, target, needs, deadline_)) {}

  Json invoke(const std::string& function, const Json& argument = nullptr) const {
    return page.tab().invoke(found_.document, function, argument, deadline_);
  }
  // For what stands in for an input event.
  Json act(const std::string& function, const Json& argument = nullptr) const {
    page.stamp_input(deadline_);
    return invoke(function, argument);
  }
  const Point& point() const { return found_.point; }
  const Document& document() const { return found_.document; }

  Page& page;

 private:
  Deadline deadline_;
  Located found_;
};

Readiness for_pointer(const Json& args, bool enabled) {
  return {.enabled = enabled, .pointer = true, .offset = args.value("at", std::optional<Point>())};
}

Shape point_shape() {
  return map({{"x", number(), "In CSS pixels", "0"}, {"y", number(), "In CSS pixels", "0"}});
}

Shape target_with(std::vector<Field> own) {
  return page_target().with(std::move(own));
}

void click(const StepCall& call) {
  Click how{call.args.at("button"), call.args.at("clicks")};
  for (const Json& name : call.args.value("modifiers", Json::array())) {
    how.held.alt = how.held.alt || name == "Alt";
    how.held.control = how.held.control || name == "Control";
    how.held.meta = how.held.meta || name == "Meta";
    how.held.shift = how.held.shift || name == "Shift";
  }
  const Element element(call, for_pointer(call.args, true));
  click_mouse(element.page, element.point(), how, call.deadline);
}

void fill(const StepCall& call) {
  const Element element(call, {.enabled = true});
  const std::string value = call.args.at("value");
  if (!element.invoke("prepareFill", value)) {
    return;
  }
  if (value.empty()) {
    press_key(element.page, parse_key("Delete"), call.deadline);
  } else {
    insert_text(element.page, value, call.deadline);
  }
}

void select(const StepCall& call) {
  while (true) {
    const Element element(call, {.enabled = true});
    const Json lack = element.act("selectOptions",
                                  call.args.at(call.args.contains("option") ? "option" : "value"));
    if (lack.is_null()) {
      return;
    }
    if (call.deadline.passed()) {
      throw Broken("there is no such option: {}", plain_text(lack));
    }
    element.page.frames().await_next(call.deadline);
  }
}

void check(const StepCall& call) {
  const Element element(call, for_pointer(call.args, true));
  const Json& wanted = call.args.at("checked");
  if (element.invoke("checked") == wanted) {
    return;
  }
  click_mouse(element.page, element.point(), {}, call.deadline);
  Json changed = target_of(call.args);
  changed["checked"] = wanted;
  if (const auto seen = element.invoke("checked") == wanted
                            ? std::nullopt
                            : await_condition(element.page, changed, call.deadline)) {
    throw Broken("a click did not change it\n  saw: {}", *seen);
  }
}

void scroll(const StepCall& call) {
  Page& page = page_of(call);
  const bool inside = !target_of(call.args).empty();
  if (call.args.contains("by")) {
    const Json& size = page.settings().at("viewport");
    const Point middle{size.at("width").get<double>() / 2, size.at("height").get<double>() / 2};
    turn_wheel(page, inside ? Element(call, {.pointer = true}).point() : middle, call.args.at("by"),
               call.deadline);
    return;
  }
  Json where = call.args;
  where["inside"] = inside;
  if (inside) {
    Element(call, {}).act("scroll", where);
  } else {
    page.stamp_input(call.deadline);
    page.tab().invoke_top("scroll", where, call.deadline);
  }
  page.frames().draw(call.deadline);
}

Shape scroll_shape() {
  Shape shape = target_with({
      {"to", choice({"top", "bottom"}), "Scroll the target, or the page, to this end"},
      {"x", number(), "Or to this place"},
      {"y", number(), "Or to this place"},
      {"by", point_shape(), "Or turn the wheel over it by this much"},
  });
  shape.check = [](const Json& args) {
    if (const Json css = args.value("css", Json()); css == "top" || css == "bottom") {
      throw BadInput("this names an element. Write {{ to: {} }}", plain_text(css));
    }
    if (!target_of(args).empty() || args.empty()) {
      page_target().check(args);
    }
  };
  return shape;
}

void drag(const StepCall& call) {
  const Element source(call, call.args.at("from"), {.pointer = true});
  const auto destination = [&]() -> Point {
    if (call.args.contains("to")) {
      return Element(call, call.args.at("to"), {.pointer = true, .may_be_covered = true}).point();
    }
    const Point by = call.args.at("by");
    return {source.point().x + by.x, source.point().y + by.y};
  };
  drag_mouse(source.page, source.point(), destination, call.deadline);
}

void upload(const StepCall& call) {
  Json files = Json::array();
  for (const Json& name : call.args.at(call.args.contains("files") ? "files" : "file")) {
    const fs::path file = call.session.workplace().start.root / fs::path(plain_text(name));
    if (!fs::exists(file)) {
      throw Broken("there is no file {}", file.string());
    }
    files.push_back(file.string());
  }
  const Element element(call, {.visible = false});
  Tab& tab = element.page.tab();
  Json params = {{"files", files}};
  const Json input = tab.call("Runtime.evaluate",
                              {{"expression", Tab::call_text("fileInput", nullptr)},
                               {"uniqueContextId", element.document().context}},
                              call.deadline);
  if (input.at("result").contains("objectId")) {
    params["objectId"] = input.at("result").at("objectId");
  } else {
    // A button that opens the chooser.
    const auto subscription = tab.listen([&](const std::string& method, const Json& event) {
      if (method == "Page.fileChooserOpened") {
        params["backendNodeId"] = event.value("backendNodeId", Json());
      }
    });
    tab.call("Page.setInterceptFileChooserDialog", {{"enabled", true}}, call.deadline);
    click_mouse(element.page, Element(call, for_pointer(call.args, true)).point(), {},
                call.deadline);
    if (!tab.wait_until([&] { return params.contains("backendNodeId"); }, call.deadline)) {
      throw Broken("it is not a file input, and a click on it opened no file chooser");
    }
    if (params.at("backendNodeId").is_null()) {
      throw Broken("its chooser is `showOpenFilePicker`, which Chromium lets nobody answer");
    }
  }
  element.page.stamp_input(call.deadline);
  tab.call("DOM.setFileInputFiles", params, call.deadline);
}

}  // namespace

std::vector<StepDefinition> element_steps() {
  const Field at = {"at", point_shape(), "From its top left corner, in place of its middle"};
  const Shape target = named("target", page_target);
  return {
      as_input(
          {"click",
           "Click a target, once it is the only match, visible, enabled, still and not covered",
           needs_page,
           target_with(
               {{"button", choice({"left", "right", "middle"}), "Which button", "left"},
                {"clicks", at_least(1), "2 is a double click", "1"},
                {"modifiers", list(choice({"Alt", "Control", "Meta", "Shift"})), "Keys to hold"},
                at}),
           click}),
      as_input({"hover", "Move the mouse over a target", needs_page, target_with({at}),
                [](const StepCall& call) {
                  const Element element(call, for_pointer(call.args, false));
                  move_mouse(element.page, element.point(), call.deadline);
                }}),
      as_input({"fill", "Replace the text of a field", needs_page,
                target_with({{"value", text(), "The new text", required}}), fill}),
      as_input({"select", "Choose options of a `<select>`", needs_page,
                target_with({{"value", list(text()), "Each option's value or label"},
                             {"option", list(text()), "Another name for `value`"}})
                    .checked(one_of({"value", "option"})),
                select}),
      as_input({"check", "Tick a box or a radio button, unless it is ticked", needs_page,
                target_with({{"checked", boolean(), "False takes the tick away", "true"}}), check}),
      as_input({"focus", "Give a target the focus", needs_page, target,
                [](const StepCall& call) { Element(call, {.visible = false}).act("focus"); }}),
      as_input({"scroll", "Scroll a target into view, or scroll inside it or the page", needs_page,
                scroll_shape(), scroll}),
      as_input({"drag", "Drag with the mouse", needs_page,
                map({{"from", target, "What to take", required},
                     {"to", target, "Where to drop it"},
                     {"by", point_shape(), "Or how far to move it"}})
                    .checked(one_of({"to", "by"})),
                drag}),
      as_input({"upload", "Give files to a file input, or to the chooser that a target opens",
                needs_page,
                target_with({{"files", list(text()), "From `root`"},
                             {"file", list(text()), "Another name for `files`"}})
                    .checked(one_of({"files", "file"})),
                upload}),
      {"read", "Save a target's text, or a field's value", needs_page,
       target_with({{"save", text(), "The name to save it under", required},
                    {"attribute", text(), "Read this attribute instead"}}),
       [](const StepCall& call) {
         const Element element(call, {.visible = false});
         call.scope.set(call.args.at("save"),
                        element.invoke("read", call.args.value("attribute", Json())));
       },
       [](const Json& args, Declarations& declared) { declared.saved.push_back(args.at("save")); }},
  };
}

}  // namespace framegate
