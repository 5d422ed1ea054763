#pragma once

#include "browser/page.h"

namespace framegate {

// A document, and what some targets mean in it.
struct FrameView {
  Document document;
  bool visible = true;
  Json targets;  // without the `within` that its frame already meets
};

// Every document of the tab, parents first. A target may be null. Throws DocumentGone.
std::vector<FrameView> view_frames(Tab& tab, const Json& targets, Deadline deadline);

// Just the keys of a step or condition that name elements.
Json target_of(const Json& keys);

// Page conditions, taken apart into checks that each frame can count by itself.
class Conditions {
 public:
  // Gives its number.
  size_t add(const Json& condition);

  bool empty() const { return checks_.empty(); }

  // With the counts of all frames added up.
  bool holds(size_t condition, const std::vector<int>& counts) const;

  // The checks for each document. Throws DocumentGone.
  std::vector<std::pair<Document, Json>> distribute(Tab& tab, Deadline deadline) const;
  const Json& top_checks() const { return checks_; }

  // What the page shows in place of it.
  std::string explain(size_t condition, Tab& tab, Deadline deadline) const;

 private:
  struct Node {
    enum class Kind { check, all, any, negation };
    Kind kind = Kind::all;
    std::vector<size_t> parts;  // other nodes, or for a check its index
  };
  size_t add_node(Node node);
  size_t add_check(Json check);
  // A count of -1 is a script that gave no answer: neither true nor false.
  bool is_known_as(bool truth, size_t condition, const std::vector<int>& counts) const;
  void gather_checks(size_t node, std::vector<size_t>& checks) const;

  std::vector<Node> nodes_;
  Json checks_ = Json::array();
};

void add_counts(std::vector<int>& total, const Json& counts);

// Nothing once it holds. At the deadline: what was seen instead.
std::optional<std::string> await_condition(Page& page, const Json& condition, Deadline deadline);

}  // namespace framegate
