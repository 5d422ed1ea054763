#include "steps/terminal_condition.h"

#include <algorithm>

#include "base/text.h"
#include "steps/pattern.h"
#include "steps/terminal.h"
#include "steps/terminal_places.h"
#include "tmux/screen/style_words.h"

namespace framegate {
namespace {

using namespace shape;

// The style as it would be with these words applied.
tmux::Style restyled(tmux::Style style, const std::string& words) {
  for (const std::string& word : split(words, ' ')) {
    if (!word.empty() && !tmux::apply_style_word(word, style)) {
      throw BadInput("'{}' is not a style such as bold, reverse, fg=red or bg=#102030", word);
    }
  }
  return style;
}

bool has_style(const tmux::Screen& screen, tmux::Area area, const std::string& words) {
  for (int row = area.row; row < area.row + area.rows; ++row) {
    for (int column = area.column; column < area.column + area.columns; ++column) {
      const tmux::Style& style = screen.rows[row][column].style;
      if (restyled(style, words) != style) {
        return false;
      }
    }
  }
  return area.rows > 0 && area.columns > 0;
}

// `style` and `count` are about single places.
bool places_hold(Json condition, const tmux::Screen& screen) {
  if (condition.contains("contains") && !condition.contains("text")) {
    condition["text"] = Json(condition.at("contains"));
  }
  std::vector<tmux::Area> places = places_of(condition, screen);
  const std::string style = condition.value("style", "");
  std::erase_if(places, [&](tmux::Area place) { return !has_style(screen, place, style); });
  return condition.contains("count") ? condition.at("count") == places.size() : !places.empty();
}

bool text_holds(const Json& condition, const tmux::Screen& screen) {
  std::vector<std::string> lines = tmux::lines_of(screen, area_of(condition, screen));
  const auto shows = [&](const char* key) {
    return !condition.contains(key) ||
           join(lines, "\n").find(plain_text(condition.at(key))) != std::string::npos;
  };
  // Before trimming, so that a prompt may end in a space, and after, for text of several rows.
  const bool shown = shows("text") && shows("contains");
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
  }
  const std::string all = join(lines, "\n");
  return !lines.empty() && (shown || (shows("text") && shows("contains"))) &&
         (!condition.contains("equals") || trim(all) == trim(plain_text(condition.at("equals")))) &&
         (!condition.contains("matches") || Pattern::of(condition.at("matches")).find(all));
}

bool has_any(const Json& condition, std::initializer_list<const char*> keys) {
  return std::ranges::any_of(keys, [&](const char* key) { return condition.contains(key); });
}

void check_condition(const Json& condition) {
  const bool searches = has_any(condition, {"text", "contains", "matches"});
  const bool about_area = searches || has_any(condition, {"equals", "style", "cursor"});
  if (!about_area &&
      (condition.empty() || has_any(condition, {"row", "rows", "column", "columns"}))) {
    throw BadInput("say what to look for: text, matches, equals, style, cursor or exit");
  }
  if (condition.contains("count") &&
      condition.count("text") + condition.count("contains") + condition.count("matches") != 1) {
    throw BadInput("`count` goes with either `text` or `matches`");
  }
  for (const char* key : {"all", "any", "text", "contains"}) {
    if (condition.contains(key) &&
        (condition.at(key).empty() || plain_text(condition.at(key)).empty())) {
      throw BadInput("`{}` cannot be empty", key);
    }
  }
}

Shape condition_keys() {
  const Shape condition = named("terminal condition", terminal_condition);
  const Shape style = text().checked([](const Json& words) { restyled({}, words); });
  return map({
                 {"text", text(), "This shows, in this case"},
                 {"contains", text(), "The same as `text`"},
                 {"matches", Pattern::shape(), "This matches; `^` and `$` are the ends of a row"},
                 {"equals", text(), "The text is this, but for white space at its ends"},
                 {"style", style, "The text, or else the area, has this style: `bold fg=red`"},
                 {"count", at_least(0), "The text shows exactly this many times"},
                 {"cursor", boolean(), "The cursor shows in the area"},
                 {"exit", at_least(0), "The program has exited with this status"},
                 {"all", list(condition), "Each of these holds"},
                 {"any", list(condition), "One of these holds"},
                 {"not", condition, "This does not hold"},
             })
      .with(area_fields());
}

}  // namespace

const Shape& terminal_condition() {
  static const Shape condition = condition_keys().shorthand("text").checked(check_condition);
  return condition;
}

bool holds_on(const Json& condition, const tmux::Screen& screen, std::optional<int> exit_status) {
  const auto holds = [&](const Json& part) { return holds_on(part, screen, exit_status); };
  const auto cursor_shows = [&] {
    return screen.cursor && area_of(condition, screen).contains(*screen.cursor);
  };
  const auto has = [&](const char* key) { return condition.contains(key); };
  const bool about_text = !has("count") && has_any(condition, {"text", "contains", "matches"});
  return (!has("exit") || exit_status == condition.at("exit").get<int>()) &&
         (!has("cursor") || cursor_shows() == condition.at("cursor")) &&
         (!(about_text || has("equals")) || text_holds(condition, screen)) &&
         (!has_any(condition, {"style", "count"}) || places_hold(condition, screen)) &&
         (!has("all") || std::ranges::all_of(condition.at("all"), holds)) &&
         (!has("any") || std::ranges::any_of(condition.at("any"), holds)) &&
         (!has("not") || !holds(condition.at("not")));
}

}  // namespace framegate
