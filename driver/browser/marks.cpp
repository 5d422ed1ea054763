#include "browser/marks.h"

#include <algorithm>

namespace framegate {
namespace {

Duration wall_clock_lead() {
  return std::chrono::system_clock::now().time_since_epoch() - Clock::now().time_since_epoch();
}

}  // namespace

Instant from_page_time(double ms) {
  return Instant(from_ms(ms) - wall_clock_lead());
}

double to_page_time(Instant time) {
  return to_ms(time.time_since_epoch() + wall_clock_lead());
}

Marks::Marks(Page& page)
    : page_(page),
      tab_(page.tab()),
      frames_(page.frames().record()),
      subscription_(
          tab_.listen([this](const auto& method, const Json& params) { hear(method, params); })) {}

Marks::~Marks() {
  frame_armer_.reset();
  if (tab_.ended()) {
    return;
  }
  tab_.send("Page.removeScriptToEvaluateOnNewDocument", {{"identifier", new_document_script_}});
  for (const auto& [context, counts] : counts_) {
    tab_.send("Runtime.evaluate",
              {{"contextId", context}, {"expression", Tab::call_text("disarm", nullptr)}});
  }
}

size_t Marks::add(const Json& written) {
  const auto known = std::ranges::find(marks_, written, &Mark::written);
  if (known != marks_.end()) {
    return known - marks_.begin();
  }
  Mark mark{.written = written, .kind = "condition"};
  if (written == Json{{"css", "navigation"}}) {
    mark.kind = "navigation";
  } else if (written.contains("response")) {
    mark.kind = "response";
    mark.name = UrlGlob(written.at("response")).expression();
  } else if (written.contains("mark")) {
    mark.kind = "mark";
    mark.name = written.at("mark");
  } else {
    mark.condition = conditions_.add(written);
  }
  marks_.push_back(mark);
  return marks_.size() - 1;
}

void Marks::arm(const std::set<std::string>& entry_types, Deadline deadline) {
  probe_ = {{"checks", conditions_.top_checks()},   {"entryTypes", entry_types},
            {"responses", Json::array()},           {"marks", Json::array()},
            {"paced", !page_.frames().on_demand()}, {"fresh", true}};
  for (const Mark& mark : marks_) {
    if (mark.kind == "response" || mark.kind == "mark") {
      probe_[mark.kind + "s"].push_back(mark.name);
    }
  }
  new_document_script_ = tab_.call("Page.addScriptToEvaluateOnNewDocument",
                                   {{"source", Tab::call_text("arm", probe_)}}, deadline)
                             .at("identifier");
  probe_["fresh"] = false;
  arm_documents(deadline);

  std::vector<int> total;
  for (const auto& [context, counts] : counts_) {
    add_counts(total, counts);
  }
  for (Mark& mark : marks_) {
    mark.held_at_first = mark.kind == "condition" && conditions_.holds(mark.condition, total);
  }
  armed_ = true;
  frame_armer_.emplace([this] {
    while (changed_.wait_until([&] { return std::exchange(frame_added_, false); },
                               Deadline::never())) {
      try {
        arm_documents(Deadline::never());
      } catch (const DocumentGone&) {
        continue;  // its successor will be announced
      }
    }
  });
}

// A new top document arms itself. A frame's checks depend on where the frame stands.
void Marks::arm_documents(Deadline deadline) {
  for (const auto& [document, checks] : conditions_.distribute(tab_, deadline)) {
    if (!armed_ || (!document.parent.empty() && !counts_.contains(document.number))) {
      Json probe = probe_;
      probe["checks"] = checks;
      const Json counts = tab_.invoke(document, "arm", probe, deadline);
      const double now = to_page_time(Clock::now());
      page_.frames().ask();
      take_counts(document.number,
                  {{"counts", counts}, {"shownAt", now}, {"drawnAt", now}, {"waited", 0}});
    }
  }
}

void Marks::see(size_t number, Instant when) {
  marks_[number].seen = when;
  if (on_seen) {
    on_seen(number);
  }
}

void Marks::take_counts(int context, const Json& report) {
  counts_[context] = report.at("counts");
  std::vector<int> total(conditions_.top_checks().size());
  for (const auto& [other, counts] : counts_) {
    add_counts(total, counts);
  }
  for (size_t number = 0; number < marks_.size() && armed_; ++number) {
    Mark& mark = marks_[number];
    if (mark.kind == "condition" && !mark.seen && conditions_.holds(mark.condition, total)) {
      mark.drawn = from_page_time(report.at("drawnAt")) - from_ms(report.at("waited"));
      see(number, from_page_time(report.at("shownAt")));
    }
  }
}

void Marks::hear(const std::string& method, const Json& params) {
  if (method == "page.counts") {
    take_counts(params.at("context"), params);
  } else if (method == "Runtime.executionContextsCleared") {
    counts_.clear();
  } else if (method == "Runtime.executionContextDestroyed") {
    counts_.erase(params.at("executionContextId").get<int>());
  } else if (method == "Page.frameNavigated" && params.at("frame").contains("parentId")) {
    frame_added_ = true;
    changed_.notify();
  } else if (method.starts_with("page.") && params.contains("at")) {
    for (size_t number = 0; number < marks_.size(); ++number) {
      const Mark& mark = marks_[number];
      if (!mark.seen && mark.kind == plain_text(params.at("kind")) &&
          mark.name == plain_text(params.at("name"))) {
        see(number, from_page_time(params.at("at")));
      }
    }
  }
}

std::optional<Instant> Marks::time_of(size_t number) const {
  const Mark& mark = marks_[number];
  if (!mark.seen || mark.kind != "condition") {
    return mark.seen;
  }
  if (!page_.frames().on_demand()) {
    return mark.drawn;
  }
  // The page's clock is coarsened by up to this much, which is less than a frame takes to begin.
  constexpr Duration coarseness = 100us;
  const auto frame = std::ranges::find_if(
      *frames_, [&](const Frame& one) { return one.ended >= *mark.seen + coarseness; });
  return frame == frames_->end() ? std::nullopt : std::optional(frame->ended);
}

std::string Marks::explain(size_t number, Deadline deadline) const {
  const Mark& mark = marks_[number];
  if (mark.kind == "condition") {
    return conditions_.explain(mark.condition, tab_, deadline);
  }
  return mark.kind == "response" ? "the page read no such response" : "no such " + mark.kind;
}

}  // namespace framegate
