#pragma once

#include "browser/conditions.h"

namespace framegate {

// From the page's clock, in ms since 1970, to ours, and back.
Instant from_page_time(double ms);
double to_page_time(Instant time);

// The moments that a measurement waits for, as the page reports them.
class Marks {
 public:
  struct Mark {
    Json written;
    std::string kind;  // "condition", "navigation", "response" or "mark"
    std::string name;
    size_t condition = 0;
    bool held_at_first = false;
    std::optional<Instant> seen;  // for a condition, early in the frame that drew it
    Instant drawn;                // without control of frames: that frame's end, less idle waits
  };

  explicit Marks(Page& page);
  ~Marks();
  Marks(const Marks&) = delete;
  Marks& operator=(const Marks&) = delete;

  // Before `arm`. Gives its number.
  size_t add(const Json& written);
  const Mark& operator[](size_t number) const { return marks_[number]; }

  // Also has the page keep its performance entries of these types.
  void arm(const std::set<std::string>& entry_types, Deadline deadline);

  // When it showed, once that is known.
  std::optional<Instant> time_of(size_t number) const;

  // What the page shows in place of a mark that has not come.
  std::string explain(size_t number, Deadline deadline) const;

  // Called once for each mark, as the page reports it. It must not wait.
  std::function<void(size_t)> on_seen;

 private:
  void hear(const std::string& method, const Json& params);
  void take_counts(int context, const Json& report);
  void arm_documents(Deadline deadline);
  void see(size_t number, Instant when);

  Page& page_;
  Tab& tab_;
  std::vector<Mark> marks_;
  Conditions conditions_;
  Json probe_;
  std::map<int, Json> counts_;  // by script context
  bool armed_ = false;
  std::string new_document_script_;
  std::shared_ptr<std::vector<Frame>> frames_;
  bool frame_added_ = false;
  Signal changed_;
  Tab::Subscription subscription_;
  std::optional<Task> frame_armer_;
};

}  // namespace framegate
