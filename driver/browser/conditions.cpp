#include "browser/conditions.h"

#include <algorithm>
#include <limits>

#include "base/text.h"

namespace framegate {
namespace {

Json pick(const Json& map, std::initializer_list<const char*> keys) {
  Json picked = Json::object();
  for (const char* key : keys) {
    if (map.contains(key)) {
      picked[key] = map.at(key);
    }
  }
  return picked;
}

// A target's `within`, that one's `within`, and so on.
std::vector<Json*> chain_of(Json& target) {
  std::vector<Json*> chain;
  for (Json* at = &target; at->contains("within"); at = &at->at("within")) {
    chain.push_back(at);
  }
  return chain;
}

FrameView view_child(Tab& tab, const Document& child, const FrameView& parent, Deadline deadline) {
  FrameView view{child, parent.visible, parent.targets};
  Json holders = Json::array();
  for (Json& target : view.targets) {
    for (const Json* link : chain_of(target)) {
      holders.push_back(link->at("within"));
    }
  }
  const Json place = tab.invoke_on_frame(child, "placeOfFrame", holders, deadline);
  view.visible = view.visible && place.at("visible");
  size_t first = 0;
  for (Json& target : view.targets) {
    const std::vector<Json*> chain = chain_of(target);
    for (size_t level = chain.size(); level-- > 0;) {
      if (place.at("inside").at(first + level)) {
        chain[level]->erase("within");
      }
    }
    first += chain.size();
  }
  return view;
}

Json element_check(const Json& condition) {
  Json wants = pick(condition, {"visible", "contains", "equals", "matches", "attribute", "value",
                                "focused", "checked", "enabled"});
  Json check = {{"target", target_of(condition)}};
  if (condition.contains("count")) {
    check["least"] = condition.at("count");
    check["most"] = condition.at("count");
  } else if (wants.empty()) {
    wants["visible"] = true;
  } else if (!wants.value("visible", true)) {
    wants["visible"] = true;
    check["least"] = 0;
    check["most"] = 0;
  }
  check["wants"] = wants;
  return check;
}

}  // namespace

Json target_of(const Json& keys) {
  return pick(keys, {"css", "role", "name", "label", "text", "placeholder", "test_id", "exact",
                     "within", "nth"});
}

std::vector<FrameView> view_frames(Tab& tab, const Json& targets, Deadline deadline) {
  std::vector<FrameView> views;
  for (const Document& document : tab.documents(deadline)) {
    const auto parent = std::ranges::find(
        views, document.parent, [](const FrameView& view) { return view.document.frame; });
    views.push_back(parent == views.end() ? FrameView{document, true, targets}
                                          : view_child(tab, document, *parent, deadline));
  }
  return views;
}

size_t Conditions::add_node(Node node) {
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

size_t Conditions::add_check(Json check) {
  checks_.push_back(std::move(check));
  return add_node({Node::Kind::check, {checks_.size() - 1}});
}

size_t Conditions::add(const Json& condition) {
  Node whole;
  if (!target_of(condition).empty()) {
    whole.parts.push_back(add_check(element_check(condition)));
  }
  for (const auto& [key, value] : condition.items()) {
    if (key == "js" || key == "title") {
      whole.parts.push_back(add_check({{key, value}}));
    } else if (key == "url") {
      whole.parts.push_back(add_check({{key, UrlGlob(value).expression()}}));
    } else if (key == "not") {
      whole.parts.push_back(add_node({Node::Kind::negation, {add(value)}}));
    } else if (key == "all" || key == "any") {
      Node group{key == "all" ? Node::Kind::all : Node::Kind::any};
      for (const Json& part : value) {
        group.parts.push_back(add(part));
      }
      whole.parts.push_back(add_node(group));
    }
  }
  return add_node(whole);
}

bool Conditions::holds(size_t condition, const std::vector<int>& counts) const {
  return is_known_as(true, condition, counts);
}

bool Conditions::is_known_as(bool truth, size_t condition, const std::vector<int>& counts) const {
  const Node& node = nodes_[condition];
  if (node.kind == Node::Kind::negation) {
    return is_known_as(!truth, node.parts.front(), counts);
  }
  if (node.kind == Node::Kind::check) {
    const Json& check = checks_.at(node.parts.front());
    const int count = counts.at(node.parts.front());
    const bool in_range = count >= check.value("least", 1) &&
                          count <= check.value("most", std::numeric_limits<int>::max());
    return count >= 0 && in_range == truth;
  }
  const auto agrees = [&](size_t part) { return is_known_as(truth, part, counts); };
  return (node.kind == Node::Kind::all) == truth ? std::ranges::all_of(node.parts, agrees)
                                                 : std::ranges::any_of(node.parts, agrees);
}

std::vector<std::pair<Document, Json>> Conditions::distribute(Tab& tab, Deadline deadline) const {
  Json targets = Json::array();
  for (const Json& check : checks_) {
    targets.push_back(check.value("target", Json()));
  }
  std::vector<std::pair<Document, Json>> shares;
  for (const FrameView& view : view_frames(tab, targets, deadline)) {
    Json checks = checks_;
    for (size_t at = 0; at < checks.size() && !view.document.parent.empty(); ++at) {
      // Scripts, the URL and the title are the top document's.
      if (view.targets[at].is_null() ||
          (!view.visible && checks[at]["wants"].value("visible", false))) {
        checks[at] = nullptr;
      } else {
        checks[at]["target"] = view.targets[at];
      }
    }
    shares.emplace_back(view.document, checks);
  }
  return shares;
}

void Conditions::gather_checks(size_t node, std::vector<size_t>& checks) const {
  for (const size_t part : nodes_[node].parts) {
    if (nodes_[node].kind == Node::Kind::check) {
      checks.push_back(part);
    } else {
      gather_checks(part, checks);
    }
  }
}

std::string Conditions::explain(size_t condition, Tab& tab, Deadline deadline) const {
  std::vector<size_t> indexes;
  gather_checks(condition, indexes);
  std::vector<std::string> seen;
  const auto shares = distribute(tab, deadline);
  for (const size_t index : indexes) {
    const size_t before = seen.size();
    for (const auto& [document, checks] : shares) {
      for (const Json& words : tab.invoke(document, "explain", checks.at(index), deadline)) {
        seen.push_back(plain_text(words) + (document.parent.empty() ? "" : " (in a frame)"));
      }
    }
    if (seen.size() == before) {
      seen.emplace_back("no match");
    }
  }
  return join(seen, "; ") + ", at " + shorten(tab.url());
}

void add_counts(std::vector<int>& total, const Json& counts) {
  total.resize(std::max(total.size(), counts.size()));
  for (size_t at = 0; at < counts.size(); ++at) {
    total[at] += counts[at].get<int>();
  }
}

std::optional<std::string> await_condition(Page& page, const Json& condition, Deadline deadline) {
  Conditions conditions;
  const size_t number = conditions.add(condition);
  while (true) {
    const bool last_look = deadline.passed();
    try {
      std::vector<int> counts;
      for (const auto& [document, checks] : conditions.distribute(page.tab(), deadline)) {
        add_counts(counts, page.tab().invoke(document, "count", checks, deadline));
      }
      // A document that is half parsed lacks much, and that proves nothing.
      const bool trivial = page.tab().stage() < Tab::Stage::parsed &&
                           conditions.holds(number, std::vector<int>(counts.size()));
      if (conditions.holds(number, counts) && !trivial) {
        return std::nullopt;
      }
      if (last_look) {
        page.routes().check();
        return conditions.explain(number, page.tab(), deadline);
      }
    } catch (const DocumentGone&) {
      if (last_look) {
        return "a page that keeps navigating";
      }
    }
    page.frames().await_next(deadline);
  }
}

}  // namespace framegate
