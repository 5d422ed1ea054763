#include "browser/frames.h"

#include <algorithm>

namespace framegate {
namespace {

constexpr Duration display_pace = 16667us;

const Json& png_format() {
  static const Json format = {{"format", "png"}, {"optimizeForSpeed", true}};
  return format;
}

}  // namespace

Frames::Frames(Browser& browser) : browser_(browser) {
  if (on_demand()) {
    pacer_.emplace([this] { keep_pace(); });
  }
}

Frames::~Frames() {
  pacer_.reset();
  // A frame that is never answered would block those of the next page.
  const CancelShield shield;
  if (in_flight_ && !in_flight_->wait(Deadline::after(1s))) {
    browser_.retire();
  }
}

void Frames::show(Tab& tab) {
  tab_ = &tab;
  const auto hear = [this, &tab](const std::string& method, const Json& /*params*/) {
    if (tab.stage() == Tab::Stage::loaded && tab.navigations() > 0 &&
        std::ranges::count(primed_, &tab) == 0) {
      primed_.push_back(&tab);
    }
    asked_ = asked_ || method == "page.frame";
    if (method.starts_with("Page.") || method == "page.frame") {
      changed_.notify();
    }
  };
  subscription_ = tab.listen(hear);
  hear("Page.bringToFront", {});
}

bool Frames::can_draw() const {
  return tab_ != nullptr && !tab_->ended() && std::ranges::count(primed_, tab_) > 0;
}

void Frames::prime(Deadline deadline) {
  if (!on_demand() || can_draw()) {
    return;
  }
  // A real page is on its way, and its load will do.
  if (tab_->stage() != Tab::Stage::loaded) {
    tab_->wait_until([&] { return can_draw(); }, deadline);
  }
  const Json cheapest = {{"screenshot", {{"format", "jpeg"}, {"quality", 0}}}};
  while (!can_draw()) {
    if (deadline.passed()) {
      throw Broken("the page has not loaded, and so cannot be drawn: {}", tab_->url());
    }
    begin_frame(cheapest, deadline);
    if (in_flight_->result.contains("screenshotData")) {
      primed_.push_back(tab_);
    }
  }
  changed_.notify();
}

Frame Frames::begin_frame(const Json& params, Deadline deadline) {
  await_gap(deadline);
  asked_ = false;
  Frame frame{.began = last_began_ = Clock::now()};
  const ReplyPtr reply = in_flight_ = tab_->send("HeadlessExperimental.beginFrame", params);
  frame.damage = reply->get(deadline).at("hasDamage");
  frame.ended = reply->arrived.value_or(frame.began);
  if (const auto log = log_.lock()) {
    log->push_back(frame);
  }
  frame.png = std::move(reply->image);
  ++drawn_;
  changed_.notify();
  return frame;
}

Frame Frames::draw(Deadline deadline) {
  if (on_demand()) {
    prime(deadline);
    return begin_frame(Json::object(), deadline);
  }
  const Instant began = Clock::now();
  try {
    tab_->invoke_top("nextFrame", nullptr, deadline);
  } catch (const DocumentGone&) {
    sleep_until(deadline.within(display_pace));
  }
  return {began, Clock::now()};
}

void Frames::draw_once(Deadline deadline) {
  const std::pair<const Tab*, int> document{tab_, tab_->navigations()};
  if (drawn_once_ != document) {
    tab_->wait_until([&] { return tab_->stage() != Tab::Stage::committed; }, deadline.within(1s));
    draw(deadline);
    drawn_once_ = document;
  }
}

Frame Frames::shoot(const Json& clip, Deadline deadline) {
  if (on_demand()) {
    prime(deadline);
    return begin_frame({{"screenshot", png_format()}}, deadline);
  }
  Json params = png_format();
  params.update(clip);
  const Instant began = Clock::now();
  const ReplyPtr reply = tab_->send("Page.captureScreenshot", params);
  reply->get(deadline);
  return {began, Clock::now(), std::nullopt, std::move(reply->image)};
}

void Frames::ask() {
  asked_ = true;
  changed_.notify();
}

void Frames::await_next(Deadline deadline) {
  const int before = drawn_;
  changed_.wait_until([&] { return drawn_ != before; }, deadline.within(display_pace));
}

void Frames::await_gap(Deadline deadline) {
  while (in_flight_ && !in_flight_->arrived) {
    const ReplyPtr reply = in_flight_;
    if (!reply->wait(deadline)) {
      reply->get(deadline);
    }
  }
  last_began_ = Clock::now();
}

std::shared_ptr<void> Frames::take_over() {
  ++takeovers_;
  return {nullptr, [this](void* /*unused*/) {
            --takeovers_;
            changed_.notify();
          }};
}

std::shared_ptr<std::vector<Frame>> Frames::record() {
  auto log = std::make_shared<std::vector<Frame>>();
  log_ = log;
  return log;
}

void Frames::keep_pace() {
  while (true) {
    const Deadline due(last_began_ + display_pace);
    if (takeovers_ > 0 || !can_draw()) {
      changed_.wait(Deadline::never());
    } else if (in_flight_ && !in_flight_->arrived) {
      ReplyPtr(in_flight_)->wait(Deadline::never());
    } else if (!asked_ && !due.passed()) {
      changed_.wait(due);
    } else {
      try {
        begin_frame(Json::object(), Deadline::never());
      } catch (const Error&) {
        sleep_until(Deadline::after(display_pace));  // the step that needs a frame will say why
      }
    }
  }
}

}  // namespace framegate
