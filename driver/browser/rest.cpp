#include "browser/rest.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"

namespace framegate {
namespace {

// All in the page's own time.
constexpr double quiet_needed_ms = 1000;
constexpr double frame_ms = 1000.0 / 60;
// For this long, any write or damage is taken as a change. After that only pixels count, since
// writes may be hidden, off screen, or the same again.
constexpr double benefit_of_doubt_ms = 500;
constexpr double between_shots_ms = 100;

// In real time.
constexpr Duration slowest_beat = 1100ms;
constexpr Duration between_looks = 50ms;

std::string describe_endless(const std::string& url) {
  return shorten(url) + " (if that never ends, list it under `ignore_requests`)";
}

}  // namespace

Rest::Rest(Page& page, const Json& still, std::string golden_hash, Deadline deadline)
    : page_(page),
      golden_hash_(std::move(golden_hash)),
      shot_{{"hide", still.value("hide", Json::array())},
            {"css", still.value("css", Json::array())},
            {"mask", still.value("mask", Json::array())},
            {"fullPage", still.value("full_page", false)}},
      deadline_(deadline),
      // Whole seconds, so that it is the same on every run.
      patience_ms_(std::max(std::round(to_ms(deadline.left()) / 1000) * 1000, 3 * quiet_needed_ms)),
      takeover_(page.frames().take_over()) {
  for (const Json& glob : still.value("ignore_requests", Json::array())) {
    ignored_.emplace_back(glob);
  }
}

Rest::~Rest() {
  const CancelShield shield;
  const Deadline soon = Deadline::after(1s);
  try {
    for (const Document& document : page_.tab().documents(soon)) {
      for (const Json& url : page_.tab().invoke(document, "endStill", nullptr, soon)) {
        const auto& failed = page_.traffic().failed();
        if (std::ranges::count(failed, plain_text(url), &Traffic::Request::url) == 0) {
          page_.note("an image could not be shown: " + shorten(plain_text(url)));
        }
      }
    }
  } catch (const std::exception&) {
    return;  // a page that has gone needs nothing put back
  }
}

void Rest::merge(const Json& document, std::set<std::string>& streams) {
  report_.changed = report_.changed || document.at("changed");
  report_.animating = report_.animating || document.at("animating");
  report_.working = report_.working || document.at("busy");
  if (const Json& next = document.at("nextTimer"); !next.is_null()) {
    report_.next_timer = std::min(report_.next_timer.value_or(next), next.get<double>());
  }
  std::ranges::copy(document.at("failedFonts"), std::back_inserter(report_.failed_fonts));
  std::ranges::copy(document.at("streams"), std::inserter(streams, streams.end()));
  report_.ticking = report_.ticking || document.at("ticking");
  report_.may_tick_for = std::max(report_.may_tick_for, from_ms(document.at("mayTickFor")));
  for (const Json& url : document.at("reading")) {
    report_.waits_for = is_ignored(url) ? report_.waits_for : describe_endless(url);
  }
  if (!document.at("loading").is_null()) {
    report_.waits_for = plain_text(document.at("loading")) + " to load";
  } else if (document.at("awaitsReply")) {
    report_.waits_for = "a pause in the messages of a socket or a worker";
  } else if (document.at("busy")) {
    report_.waits_for = "work that its scripts have begun";
  }
}

bool Rest::is_ignored(const std::string& url) const {
  return std::ranges::any_of(ignored_, [&](const UrlGlob& glob) { return glob.matches(url); });
}

std::string Rest::pending_request(const std::set<std::string>& streams) {
  for (const auto& entry : page_.traffic().pending()) {
    const Traffic::Request& request = entry.second;
    // The page says when it reads a body; one that nobody reads may never end.
    const bool unread =
        request.type == "Fetch" && request.status != 0 && !streams.contains(request.url);
    if (!unread && !page_.routes().holds(entry.first) && !is_ignored(request.url)) {
      return describe_endless(request.url);
    }
  }
  return page_.routes().relaying() ? "a delayed WebSocket message" : "";
}

void Rest::look() {
  page_.routes().check();
  report_ = {};
  std::set<std::string> streams;
  try {
    Json shot = shot_;
    for (const Document& document : page_.tab().documents(deadline_)) {
      merge(page_.tab().invoke(document, "lookForRest", shot, deadline_), streams);
      // A box is a place on the whole page.
      Json& masks = shot.at("mask");
      masks.erase(std::remove_if(masks.begin(), masks.end(),
                                 [](const Json& mask) { return mask.contains("width"); }),
                  masks.end());
    }
  } catch (const DocumentGone&) {
    report_.waits_for = "a navigation to end";
  }
  if (const std::string request = pending_request(streams); !request.empty()) {
    report_.waits_for = request;
  } else if (page_.tab().stage() == Tab::Stage::requested) {
    report_.waits_for = "a navigation to end";
  }
}

bool Rest::await_work() {
  bool changed = false;
  Deadline next_frame = Deadline::after(from_ms(frame_ms));
  for (look(); !report_.waits_for.empty(); look()) {
    changed = true;
    if (deadline_.passed()) {
      throw Unrest{"it still waits for " + report_.waits_for};
    }
    if (next_frame.passed()) {
      page_.frames().draw(deadline_);
      next_frame = Deadline::after(from_ms(frame_ms));
    } else if (!report_.working) {
      const size_t pending = page_.traffic().pending().size();
      page_.tab().wait_until([&] { return page_.traffic().pending().size() < pending; },
                             next_frame.within(8ms));
    }
  }
  return changed || report_.changed;
}

bool Rest::stirred() {
  look();
  return report_.changed || report_.animating || !report_.waits_for.empty();
}

void Rest::advance(double ms) {
  const bool skipping = page_.settings().at("fast_forward");
  if (!skipping) {
    sleep_until(Deadline::after(from_ms(ms)));
  }
  try {
    for (const Document& document : page_.tab().documents(deadline_)) {
      page_.tab().invoke(document, "advance", {{"ms", ms}, {"skipping", skipping}}, deadline_);
    }
  } catch (const DocumentGone&) {
    return;  // the next look meets the new document
  }
}

bool Rest::timer_soon() const {
  constexpr double longest_debounce_ms = 300;
  return report_.next_timer && *report_.next_timer <= longest_debounce_ms;
}

// A server, a worker or an SVG image cannot be fast-forwarded, so a page that one may change is
// watched in real time. One that shows its golden is watched only if it is known to tick.
std::string Rest::shoot(const Camera& camera) {
  Unrest unrest{.reason = "it keeps changing", .after = settle(camera)};
  Duration watch = report_.ticking ? slowest_beat : report_.may_tick_for;
  if (!report_.ticking && sha256(unrest.after) == golden_hash_) {
    watch = {};
  } else if (page_.traffic().has_animated_svg(deadline_)) {
    watch = slowest_beat;
  }
  for (Deadline end = deadline_.within(watch); !end.passed();) {
    sleep_until(end.within(between_looks));
    const bool changed = await_work();
    if ((page_.frames().draw(deadline_).damage.value_or(true) || changed) &&
        camera() != unrest.after) {
      if (deadline_.left() < slowest_beat) {
        throw unrest.before.empty() ? Unrest{unrest.reason, unrest.after, camera()} : unrest;
      }
      unrest.before = std::exchange(unrest.after, settle(camera));
      end = Deadline::after(slowest_beat);
    }
  }
  return unrest.after;
}

void Rest::calm() {
  settle(nullptr);
}

std::string Rest::settle(const Camera& camera) {
  double elapsed = 0;
  double quiet_since = 0;
  double doubt_until = benefit_of_doubt_ms;
  double last_shot_at = 0;
  bool unshot_change = true;
  bool moved = false;
  int restless_rounds = 0;
  Unrest unrest{"it keeps changing"};
  const auto take_shot = [&] {
    std::string png = camera();
    if (png != unrest.after) {
      quiet_since = elapsed;
      doubt_until = unrest.after.empty() ? doubt_until : elapsed + benefit_of_doubt_ms;
      unrest.before = std::exchange(unrest.after, std::move(png));
    }
    last_shot_at = elapsed;
    unshot_change = false;
  };

  while (true) {
    bool changed = await_work();
    // Without word of damage, whatever ran may have painted.
    const std::optional<bool> damage = page_.frames().draw(deadline_).damage;
    changed = changed || damage.value_or(moved);
    // What that frame's callbacks did.
    changed = (!changed && await_work()) || changed;
    restless_rounds = changed ? restless_rounds + 1 : 0;
    unshot_change = unshot_change || changed;

    if (elapsed <= doubt_until) {
      quiet_since = changed ? elapsed : quiet_since;
    } else if (!camera) {
      return "";
    } else if (unshot_change && elapsed - last_shot_at >= between_shots_ms) {
      take_shot();
      page_.frames().draw(deadline_);  // the frame after a shot always has damage
    }

    const double horizon = quiet_since + quiet_needed_ms - elapsed;
    const bool timer_due = report_.next_timer && *report_.next_timer <= horizon;
    if (horizon <= 0 || (!changed && !report_.animating && !timer_due)) {
      if (!camera) {
        return "";
      }
      const std::string earlier = unrest.after;
      if (unshot_change || !damage) {
        take_shot();
      }
      // Something may have come in while the shot was taken.
      if (unrest.after == earlier || (damage && !stirred())) {
        return unrest.after;
      }
      unshot_change = true;
    }
    if (elapsed >= patience_ms_ || deadline_.passed()) {
      if (unrest.before.empty() && elapsed < benefit_of_doubt_ms + quiet_needed_ms) {
        unrest.reason = "its scripts never pause, and the `timeout` is too short to see it rest";
      }
      throw unrest;
    }

    constexpr int most_rounds_without_time = 4;
    double step = !changed && timer_due ? report_.next_timer.value_or(0) : 0;
    if (report_.animating || restless_rounds > most_rounds_without_time) {
      step = frame_ms;
    }
    moved = step > 0 || (!changed && timer_due);
    if (moved) {
      advance(step);
      elapsed += step;
    }
  }
}

}  // namespace framegate
