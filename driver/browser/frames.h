#pragma once

#include "browser/tab.h"

namespace framegate {

struct Frame {
  Instant began;
  Instant ended;
  std::optional<bool> damage;  // not known where Chromium paces the frames itself
  std::string png;
};

// Makes one browser's frames: one at a time, at once when something asks for it, and otherwise at
// a display's pace. Where begin-frame is missing, the same calls wait for Chromium's own frames.
class Frames {
 public:
  explicit Frames(Browser& browser);
  ~Frames();
  Frames(const Frames&) = delete;
  Frames& operator=(const Frames&) = delete;

  bool on_demand() const { return browser_.controls_frames(); }

  // The tab that frames are made for. It gets none until it has loaded a page or been primed:
  // frames during a tab's first navigation can leave it without images for good.
  void show(Tab& tab);
  void prime(Deadline deadline);

  Frame draw(Deadline deadline);
  // Until the present document has had a frame: Chromium silently drops input before that.
  void draw_once(Deadline deadline);
  // `clip` is for Page.captureScreenshot, where that takes the shot.
  Frame shoot(const Json& clip, Deadline deadline);

  void ask();  // for one soon

  // Until the next frame has been drawn, whoever asked for it.
  void await_next(Deadline deadline);

  // Until none is in flight, so that what is sent next does not queue behind one.
  void await_gap(Deadline deadline);

  // While one lives, only draw and shoot make frames.
  std::shared_ptr<void> take_over();

  // While the result lives, each frame is added to it.
  std::shared_ptr<std::vector<Frame>> record();

 private:
  void keep_pace();
  bool can_draw() const;
  Frame begin_frame(const Json& params, Deadline deadline);

  Browser& browser_;
  Tab* tab_ = nullptr;
  Tab::Subscription subscription_;
  std::vector<const Tab*> primed_;
  std::pair<const Tab*, int> drawn_once_;  // with its count of navigations
  ReplyPtr in_flight_;
  Instant last_began_;
  bool asked_ = false;
  int drawn_ = 0;
  int takeovers_ = 0;
  std::weak_ptr<std::vector<Frame>> log_;
  Signal changed_;
  std::optional<Task> pacer_;
};

}  // namespace framegate
