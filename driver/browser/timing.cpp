#include "browser/timing.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "browser/marks.h"

namespace framegate {
namespace {

// The performance entries that a value is read from.
std::string entry_type_of(const Json& value) {
  static const std::map<std::string, std::string> types = {
      {"layout_shift", "layout-shift"},
      {"long_tasks", "longtask"},
      {"long_task_time", "longtask"},
      {"largest_paint", "largest-contentful-paint"}};
  const auto found = types.find(plain_text(value));
  if (found != types.end()) {
    return found->second;
  }
  return value.contains("measure") ? "measure" : "";
}

double counter_of(const Json& metrics, const std::string& name) {
  for (const Json& metric : metrics.at("metrics")) {
    if (metric.at("name") == name) {
      return metric.at("value").get<double>() * 1000;
    }
  }
  return 0;
}

class PageWatch : public Watch {
 public:
  PageWatch(Page& page, const std::vector<Probe>& probes, Deadline deadline)
      : page_(page), tab_(page.tab()), marks_(page) {
    std::set<std::string> entry_types;
    for (const Probe& probe : probes) {
      const auto add = [&](const Json& mark) {
        return mark.is_null() ? std::nullopt : std::optional(marks_.add(mark));
      };
      armed_.push_back({probe, add(probe.from), add(probe.until)});
      entry_types.insert(entry_type_of(probe.value));
    }
    entry_types.erase("");
    page.frames().prime(deadline);
    tab_.call("Performance.enable", Json::object(), deadline);
    marks_.arm(entry_types, deadline);
    for (const Armed& one : armed_) {
      // A value may be read at once where nothing is done.
      if (one.until && marks_[*one.until].held_at_first &&
          (one.probe.value.is_null() || one.probe.acts)) {
        throw Broken("the `until` of '{}' holds already, before `do`: {}", one.probe.metric,
                     shorten(to_text(one.probe.until)));
      }
    }
    page.frames().draw_once(deadline);
    page.frames().draw(deadline);
    counters_at_start_ = tab_.send("Performance.getMetrics");
    counters_at_start_->get(deadline);
    marks_.on_seen = [this](size_t mark) { read_at(mark); };
    page.first_input.reset();
    page.measuring = true;
    began_ = Clock::now();
  }

  PageWatch(const PageWatch&) = delete;
  PageWatch& operator=(const PageWatch&) = delete;
  ~PageWatch() override { page_.measuring = false; }

  std::vector<Reading> finish(Deadline deadline) override {
    std::vector<Reading> readings;
    for (const Armed& one : armed_) {
      const std::optional<Instant> until =
          one.until ? std::optional(await_mark(*one.until, one, deadline)) : std::nullopt;
      readings.push_back(
          {one.from ? await_mark(*one.from, one, deadline) : page_.first_input, until});
    }
    for (size_t at = 0; at < armed_.size(); ++at) {
      if (!armed_[at].probe.value.is_null()) {
        readings[at].value = read_value(armed_[at], readings[at], deadline);
      } else if (readings[at].until) {
        readings[at].parts = split_time(armed_[at], readings[at], deadline);
      }
    }
    return readings;
  }

 private:
  struct Armed {
    Probe probe;
    std::optional<size_t> from;
    std::optional<size_t> until;
    ReplyPtr value;  // asked for at the mark
  };

  // What would be different a moment later is asked for at once.
  void read_at(size_t mark) {
    counters_[mark] = tab_.send("Performance.getMetrics");
    for (Armed& one : armed_) {
      if (one.until == mark && (one.probe.value == "dom_nodes" || one.probe.value.contains("js"))) {
        one.value =
            tab_.send("Runtime.evaluate",
                      {{"expression", Tab::call_text("readValue", {{"value", one.probe.value}})},
                       {"returnByValue", true},
                       {"awaitPromise", true}});
      }
    }
  }

  Instant await_mark(size_t mark, const Armed& one, Deadline deadline) {
    if (marks_[mark].held_at_first) {
      return began_;
    }
    while (true) {
      if (const auto time = marks_.time_of(mark)) {
        return *time;
      }
      if (marks_[mark].kind == "navigation") {
        return from_page_time(tab_.invoke_top("navigationStart", nullptr, deadline));
      }
      if (deadline.passed()) {
        throw Broken("'{}' did not reach its mark in time\n  wanted: {}\n  saw: {}",
                     one.probe.metric, shorten(to_text(marks_[mark].written), 400),
                     marks_.explain(mark, deadline));
      }
      tab_.wait_until([] { return true; }, deadline);
      page_.frames().await_next(deadline);
    }
  }

  // Says whether there were any to wait for.
  bool await_bodies(bool streams_too, Deadline deadline) {
    const auto reads = [&] {
      const Json bodies = tab_.invoke_top("bodiesInUse", nullptr, deadline);
      const std::set<std::string> streams = bodies.at("streams");
      return !bodies.at("reading").empty() ||
             (streams_too && std::ranges::any_of(page_.traffic().pending(), [&](const auto& entry) {
                return streams.contains(entry.second.url);
              }));
    };
    bool waited = false;
    while (reads()) {
      if (deadline.passed()) {
        throw Broken("the page still reads a response: give the metric an `until`");
      }
      page_.frames().await_next(deadline);
      waited = true;
    }
    return waited;
  }

  // Without an `until`, a value is read when the page has what it asked for, and has drawn it.
  void await_quiet(const Json& kind, Deadline deadline) {
    const auto idle = [&] {
      return std::ranges::none_of(page_.traffic().pending(), [&](const auto& entry) {
        return !page_.routes().holds(entry.first) &&
               (entry.second.type != "Fetch" || entry.second.status == 0);
      });
    };
    do {
      if (!tab_.wait_until(idle, deadline)) {
        throw Broken("the page still waits for {}: give the metric an `until`",
                     page_.traffic().pending().begin()->second.url);
      }
      page_.frames().draw(deadline);
      page_.frames().draw(deadline);
    } while (!idle() || await_bodies(kind == "bytes_transferred", deadline));
  }

  double read_value(const Armed& one, const Reading& reading, Deadline deadline) {
    const Json& kind = one.probe.value;
    if (!reading.until) {
      await_quiet(kind, deadline);
    } else if (kind == "largest_paint") {
      // A paint is reported only after later frames have shown that it was presented. That word
      // passes through two more processes, which a busy machine may keep waiting.
      constexpr int frames_to_report = 12;
      for (int frame = 0; frame < frames_to_report; ++frame) {
        page_.frames().draw(deadline);
        sleep_until(deadline.within(20ms));
      }
    }
    const Instant until = reading.until.value_or(Clock::now());
    // With nothing done, the figure is that of the document's whole life.
    const Instant first =
        one.probe.acts ? began_
                       : from_page_time(tab_.invoke_top("navigationStart", nullptr, deadline));
    const Instant from = one.from ? reading.from.value_or(first) : first;
    if (kind == "bytes_transferred") {
      return page_.traffic().bytes_between(from, until);
    }
    if (kind == "js_heap") {
      tab_.send("Runtime.discardConsoleEntries");  // they hold all that was logged
      tab_.call("HeapProfiler.collectGarbage", Json::object(), deadline);
      return tab_.call("Runtime.getHeapUsage", Json::object(), deadline).at("usedSize");
    }
    const Json* early = one.value ? find_path(one.value->get(deadline), "result.value") : nullptr;
    const Json asked = {
        {"value", kind}, {"from", to_page_time(from)}, {"until", to_page_time(until)}};
    Json value = early != nullptr ? *early : tab_.invoke_top("readValue", asked, deadline);
    while (kind == "largest_paint" && !value.is_number() && !deadline.passed()) {
      page_.frames().await_next(deadline);
      value = tab_.invoke_top("readValue", asked, deadline);
    }
    if (!value.is_number()) {
      throw Broken("'{}' has no number: {} gave {}", one.probe.metric, to_text(kind),
                   shorten(to_text(value)));
    }
    return value;
  }

  std::map<std::string, double> split_time(const Armed& one, const Reading& reading,
                                           Deadline deadline) {
    const size_t until = one.until.value_or(0);
    if (!counters_.contains(until)) {
      return {};
    }
    const bool from_mark = one.from && counters_.contains(*one.from);
    const Json& first = (from_mark ? counters_.at(*one.from) : counters_at_start_)->get(deadline);
    const Json& last = counters_.at(until)->get(deadline);
    const Instant end = reading.until.value_or(began_);
    double left = std::max(to_ms(end - reading.from.value_or(began_)), 0.0);
    std::map<std::string, double> parts;
    const auto take = [&](const char* part, double ms) {
      left -= parts[part] = std::clamp(ms, 0.0, left);
    };
    const auto spent = [&](const char* name) {
      // A new document starts its counters anew.
      const bool anew = counter_of(last, "NavigationStart") != counter_of(first, "NavigationStart");
      return counter_of(last, name) - (anew ? 0 : counter_of(first, name));
    };
    take("style", spent("RecalcStyleDuration"));
    take("layout", spent("LayoutDuration"));
    take("paint", to_ms(end - marks_[until].seen.value_or(end)));
    // Chromium counts what runs after an `await` as other work.
    take("script",
         spent("ScriptDuration") + spent("V8CompileDuration") + spent("TaskOtherDuration"));
    take("waiting", left);
    return parts;
  }

  Page& page_;
  Tab& tab_;
  std::vector<Armed> armed_;
  Instant began_;
  ReplyPtr counters_at_start_;
  std::map<size_t, ReplyPtr> counters_;  // by mark
  Marks marks_;
};

}  // namespace

std::unique_ptr<Watch> watch_page(Page& page, const std::vector<Probe>& probes, Deadline deadline) {
  return std::make_unique<PageWatch>(page, probes, deadline);
}

}  // namespace framegate
