#include "browser/locate.h"

#include "base/text.h"
#include "browser/conditions.h"

namespace framegate {
namespace {

// How long a box must stand still on a page where something is moving.
constexpr Duration steady_time = 34ms;
// Two matches are often one view that is replacing another.
constexpr Duration time_to_be_unique = 1s;

class Locator {
 public:
  Locator(Page& page, const Json& target, const Readiness& needs, Deadline deadline)
      : page_(page),
        tab_(page.tab()),
        target_(target_of(target)),
        needs_(needs),
        deadline_(deadline) {}

  Located run() {
    while (true) {
      const bool last_look = deadline_.passed();
      try {
        if (needs_.pointer) {
          page_.frames().await_gap(deadline_);
        }
        if (const auto found = look()) {
          return *found;
        }
        if (last_look ||
            (ambiguous_since_ && Clock::now() - *ambiguous_since_ > time_to_be_unique)) {
          fail();
        }
      } catch (const DocumentGone&) {
        problem_ = "a page that keeps navigating";
        if (last_look) {
          fail();
        }
      }
      if (box_.is_null() || lively_) {
        page_.frames().await_next(deadline_);
      } else if (page_.frames().draw(deadline_).damage == false) {
        return aim_;  // nothing has moved
      }
    }
  }

 private:
  [[noreturn]] void fail() {
    page_.routes().check();
    if (problem_.empty()) {
      Conditions conditions;
      problem_ = conditions.explain(conditions.add(target_), tab_, deadline_);
    }
    throw Broken(
        "{}\n  wanted: {}\n  saw: {}",
        ambiguous_since_ ? "more than one element matches" : "the target was not ready in time",
        shorten(to_text(target_), 400), problem_);
  }

  std::optional<Located> look() {
    const Json last_box = std::exchange(box_, nullptr);
    problem_.clear();
    std::vector<std::pair<Document, int>> matches;
    int total = 0;
    for (const FrameView& view : view_frames(tab_, Json::array({target_}), deadline_)) {
      if (view.visible || !needs_.visible) {
        matches.emplace_back(view.document,
                             tab_.invoke(view.document, "match", view.targets[0], deadline_));
        total += matches.back().second;
      }
    }
    if (total > 1 && !target_.contains("nth")) {
      ambiguous_since_ = ambiguous_since_.value_or(Clock::now());
      list_matches(matches, total);
      return std::nullopt;
    }
    ambiguous_since_.reset();
    int index = target_.value("nth", 0);
    index += index < 0 ? total : 0;
    for (const auto& [document, count] : matches) {
      if (index >= 0 && index < count) {
        return check(document, index, last_box);
      }
      index -= count;
    }
    return std::nullopt;
  }

  void list_matches(const std::vector<std::pair<Document, int>>& matches, int total) {
    problem_ = fmt::format("{} matches; narrow it with `exact`, `within` or `nth`", total);
    for (const auto& [document, count] : matches) {
      for (const Json& one : tab_.invoke(document, "listMatches", nullptr, deadline_)) {
        problem_ += "\n    " + plain_text(one) + (document.parent.empty() ? "" : " (in a frame)");
      }
    }
  }

  std::optional<Located> check(const Document& document, int index, const Json& last_box) {
    Json state = tab_.invoke(document, "choose",
                             {{"index", index},
                              {"visible", needs_.visible},
                              {"enabled", needs_.enabled},
                              {"pointer", needs_.pointer},
                              {"mayBeCovered", needs_.may_be_covered},
                              {"offset", needs_.offset},
                              {"hurry", !page_.measuring}},
                             deadline_);
    for (Document frame = document; state.contains("point") && !frame.parent.empty();
         frame = tab_.parent_of(frame)) {
      state.update(tab_.invoke_on_frame(frame, "throughFrame", state.at("point"), deadline_));
    }
    if (state.contains("problem")) {
      problem_ = state.at("problem");
      return std::nullopt;
    }
    if (!needs_.pointer) {
      return Located{document};
    }
    box_ = {state.at("box"), state.at("point")};
    aim_ = {document, state.at("point")};
    lively_ = state.at("lively");
    steady_since_ = box_ == last_box ? steady_since_ : Clock::now();
    if (box_ != last_box || (lively_ && Clock::now() - steady_since_ < steady_time)) {
      problem_ = "an element that keeps moving";
      return std::nullopt;
    }
    return aim_;
  }

  Page& page_;
  Tab& tab_;
  Json target_;
  const Readiness& needs_;
  Deadline deadline_;
  std::string problem_;
  Json box_;
  Located aim_;
  bool lively_ = false;
  Instant steady_since_;
  std::optional<Instant> ambiguous_since_;
};

}  // namespace

Located locate(Page& page, const Json& target, const Readiness& needs, Deadline deadline) {
  return Locator(page, target, needs, deadline).run();
}

}  // namespace framegate
