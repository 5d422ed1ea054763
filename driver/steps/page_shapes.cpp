#include "steps/page_shapes.h"

#include <algorithm>

#include "base/error.h"
#include "base/moment.h"
#include "base/text.h"

namespace framegate {
namespace {

using namespace shape;

bool has_any(const Json& map, const std::vector<std::string>& keys) {
  return std::ranges::any_of(keys, [&](const std::string& key) { return map.contains(key); });
}

bool names_element(const Json& map) {
  return has_any(map, {"css", "role", "label", "text", "test_id", "placeholder"});
}

void check_target(const Json& target) {
  if (target.contains("name") && !target.contains("role")) {
    throw BadInput("`name` goes with `role`");
  }
  const std::string css = plain_text(target.value("css", Json("")));
  if (!css.empty() && std::isdigit(static_cast<unsigned char>(css[0])) != 0) {
    throw BadInput("'{}' is not a selector. No step waits for a time: name what should appear",
                   shorten(css));
  }
  if (!names_element(target)) {
    throw BadInput("a target needs one of: css, role, label, text, test_id, placeholder");
  }
}

void check_condition(const Json& condition) {
  if (has_any(condition, {"response", "mark"}) && condition.size() > 1) {
    throw BadInput("`response` and `mark` stand alone");
  }
  const auto stands_alone = [](const auto& entry) {
    static const std::vector<std::string> keys = {"all", "any",   "not",      "js",
                                                  "url", "title", "response", "mark"};
    return std::ranges::count(keys, entry.key()) > 0;
  };
  const auto entries = condition.items();
  if (condition.empty() || !std::all_of(entries.begin(), entries.end(), stands_alone)) {
    check_target(condition);
  }
  for (const char* key : {"all", "any"}) {
    if (condition.contains(key) && condition.at(key).empty()) {
      throw BadInput("`{}` needs at least one condition", key);
    }
  }
}

// A misspelt role would match nothing, and so pass a check that nothing is there.
void check_role(const Json& value) {
  static const std::vector<std::string> roles = split(
      "alert alertdialog application article banner blockquote button caption cell checkbox code "
      "columnheader combobox comment complementary contentinfo definition deletion dialog "
      "directory document emphasis feed figure form generic grid gridcell group heading image img "
      "insertion legend link list listbox listitem log main mark marquee math menu menubar "
      "menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph "
      "presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search "
      "searchbox separator slider spinbutton status strong subscript suggestion superscript "
      "switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid "
      "treeitem",
      ' ');
  const std::string name = plain_text(value);
  if (std::ranges::count(roles, name) == 0 && !name.starts_with("doc-") &&
      !name.starts_with("graphics-")) {
    throw BadInput("'{}' is not an ARIA role.{}", name, suggestion(name, roles));
  }
}

Shape target_keys() {
  return map({
                 {"css", selector(), "A CSS selector"},
                 {"role", text().checked(check_role), "An ARIA role, such as `button`"},
                 {"name", text(), "With `role`: the accessible name"},
                 {"label", text(), "A field's label"},
                 {"text", text(), "The text that it holds"},
                 {"placeholder", text(), "A field's placeholder"},
                 {"test_id", text(), "Its `data-testid`"},
                 {"exact", boolean(),
                  "Match the whole text, in its case, and not any part in any case"},
                 {"within", named("target", page_target), "An element or a frame that holds it"},
                 {"nth", integer(), "Which match, from 0; -1 is the last"},
             })
      .shorthand("css");
}

Shape condition_keys() {
  const Shape condition = named("page condition", page_condition);
  return target_keys().with({
      {"visible", boolean(), "It shows, or no match does. A bare target means true"},
      {"count", at_least(0), "Exactly this many match"},
      {"contains", text(), "Its text has this in it"},
      {"equals", text(), "Its text is this"},
      {"matches", pattern(), "Its text matches this"},
      {"attribute", either({text(), dict(text())}), "It has this attribute, or these values"},
      {"value", text(), "A field holds this"},
      {"focused", boolean(), "It has the focus"},
      {"checked", boolean(), "It is ticked"},
      {"enabled", boolean(), "It is not disabled"},
      {"url", text(), "The page's URL matches this glob"},
      {"title", text(), "The page's title has this in it"},
      {"js", script(), "This expression is true"},
      {"all", list(condition), "Each of these holds"},
      {"any", list(condition), "One of these holds"},
      {"not", condition, "This does not hold"},
  });
}

Shape moment() {
  return text().checked([](const Json& value) { parse_moment(value.get<std::string>()); });
}

}  // namespace

const Shape& page_target() {
  static const Shape target = target_keys().checked(check_target);
  return target;
}

const Shape& page_condition() {
  static const Shape condition = condition_keys().checked(check_condition);
  return condition;
}

const Shape& page_mark() {
  static const Shape mark =
      condition_keys()
          .with({{"response", url(), "The page has decoded a response whose URL matches this glob"},
                 {"mark", text(), "The page has called `performance.mark` with this name"}})
          .checked(check_condition);
  return mark;
}

const Shape& page_route() {
  static const Shape route =
      map({
              {"url", text(), "A glob: `*` stops at `/`, and `**` does not. A WebSocket's too",
               required},
              {"method", text(), "Only requests with this method"},
              {"times", at_least(1), "Only this many requests or messages"},
              {"status", at_least(100), "Answer with this status"},
              {"json", any(), "Answer with this"},
              {"body", text(), "Answer with this"},
              {"file", text(), "Answer with this file, from `root`"},
              {"headers", dict(text()), "Headers of the answer"},
              {"patch", dict(any()),
               "Set paths in the server's JSON, such as `items.*.time`; `**.time` is at any depth"},
              {"replace", dict(text()), "Replace each match of a pattern in the server's text"},
              {"delay", duration(), "Hold each back for this long"},
              {"hold", text(), "Hold each back until `release` gives this name"},
              {"fail", boolean(), "Fail it, as a network would"},
          })
          .shorthand("url");
  return route;
}

std::vector<Field> page_still_fields() {
  const Shape box =
      map({{"x", number(), "From the page's left edge, in CSS pixels"},
           {"y", number(), "From the page's top edge"},
           {"width", between(0, 1e6), "With `x`, `y` and `height`: a box, not a target"},
           {"height", between(0, 1e6), "See `width`"}});
  const Shape mask = target_keys().with(box.fields).checked([](const Json& value) {
    if (!has_any(value, {"x", "y", "width", "height"})) {
      check_target(value);
    } else if (value.size() != 4 || names_element(value)) {
      throw BadInput("a box has `x`, `y`, `width` and `height`, and nothing else");
    }
  });
  return {
      {"of", named("target", page_target), "Just this element"},
      {"full_page", boolean(), "The whole document, and not just the viewport"},
      {"hide", list(selector()), "Made invisible, for the shot only"},
      {"mask", list(mask), "Targets or boxes to paint over"},
      {"css", list(text()), "Style rules, for the shot only"},
      {"ignore_requests", list(text()),
       "Globs of requests that are not waited for, such as long polls"},
      {"status", at_least(400), "The page is meant to be an error page with this HTTP status"},
      {"rule", choice({"default", "playwright", "exact"}), "How pixels are compared"},
      {"threshold", between(0, 1), "How far a pixel may differ"},
      {"max_pixels", at_least(0), "How many pixels may differ"},
      {"max_ratio", fraction(), "What part of the pixels may differ"},
  };
}

std::vector<Field> emulation_fields() {
  return {
      {"theme", choice({"light", "dark"}), "`prefers-color-scheme`: light, if unsaid"},
      {"reduced_motion", boolean(), "`prefers-reduced-motion`"},
      {"forced_colors", boolean(), "`forced-colors`"},
      {"media", choice({"screen", "print"}), "The CSS media type"},
      {"cpu_throttle", between(1, 100), "How many times slower the page runs"},
      {"network",
       map({{"latency", duration(), "Added to each request"},
            {"download", bytes(), "For each second"},
            {"upload", bytes(), "For each second"},
            {"offline", boolean(), "No request gets through"}}),
       "A slow network"},
      {"headers", dict(text()), "Sent with every request"},
  };
}

Shape cookies_shape() {
  return either({dict(text()), list(map({
                                   {"name", text(), "The cookie's name", required},
                                   {"value", text(), "Its value", required},
                                   {"domain", text(), "Its host: the services' host, if unsaid"},
                                   {"path", text(), "Its path", "/"},
                                   {"http_only", boolean(), "Hidden from scripts"},
                                   {"secure", boolean(), "Sent only to secure origins"},
                               }))});
}

Shape browser_settings() {
  return map({
                 {"url", url(), "Opened first. `goto` paths are taken from it"},
                 {"viewport", size(), "In CSS pixels", "1280x720"},
                 {"scale", between(0.5, 4), "Device pixels for each CSS pixel", "1"},
                 {"mobile", boolean(), "A phone: touch, the viewport tag and a phone's user agent"},
                 {"user_agent", text(), "In place of Chromium's"},
                 {"locale", text(), "Of `Intl`, `navigator` and Accept-Language", "en-US"},
                 {"time_zone", text(), "An IANA name", "UTC"},
                 {"clock",
                  map({{"at", moment(), "ISO 8601, or milliseconds since 1970", required},
                       {"ticking", boolean(), "It runs on from there"}})
                      .shorthand("at"),
                  "Fixes `Date`. Timers still advance"},
                 {"random_seed", integer(),
                  "Makes `Math.random` give the same numbers on every run"},
                 {"fast_forward", boolean(), "A still fires the timers that it waits for early",
                  "true"},
                 {"init_script", list(script()), "Runs in every document before its own scripts"},
                 {"cookies", cookies_shape(), "Names and values, or a list of cookies"},
                 {"storage", dict(text()), "`localStorage` entries that the page starts with"},
                 {"session_storage", dict(text()), "The same for `sessionStorage`"},
                 {"login", text(), "Start with what a fixture's `save_login` kept under this name"},
                 {"service_workers", choice({"block", "allow"}), "Whether one may register",
                  "block"},
                 {"routes", list(named("route", page_route)), "In force before the first request"},
                 {"page_errors", choice({"report", "fail"}), "What an uncaught error does",
                  "report"},
             })
      .with(emulation_fields())
      .shorthand("url");
}

}  // namespace framegate
