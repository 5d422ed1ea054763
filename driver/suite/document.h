#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.h"

namespace framegate {

struct Source {
  std::string name;
  std::vector<std::string> lines;
};

struct Place {
  std::shared_ptr<const Source> source;
  int line = 0;  // from 0
  int column = 0;

  std::string describe() const;  // "framegate.yaml:12"
  std::string line_text() const;
};

// Gathers a suite's mistakes, so that all are shown at once.
class Mistakes {
 public:
  void add(const Place& place, const std::string& message);
  size_t count() const { return added_; }  // repeats included

  // Throws BadInput that lists each once, in file order.
  void throw_if_any();

 private:
  std::vector<std::pair<Place, std::string>> mistakes_;
  size_t added_ = 0;
};

struct Node;
using NodePtr = std::shared_ptr<const Node>;

// YAML with aliases and merge keys resolved. A scalar stays the text that was typed: only its
// shape says whether `404` or `no` means anything else.
struct Node {
  enum class Kind { nothing, scalar, list, map };
  struct Entry {
    std::string key;
    Place place;
    NodePtr value;
  };

  Kind kind = Kind::nothing;
  Place place;
  std::string text;
  bool quoted = false;
  std::vector<NodePtr> items;
  std::vector<Entry> entries;

  const Entry* entry(const std::string& key) const;
  NodePtr get(const std::string& key) const;  // null pointer if absent
};

NodePtr scalar_node(const Place& place, std::string text);

// The items of a list; a bare value is a list of one, and an absent one is empty.
std::vector<NodePtr> items_of(const NodePtr& node);

// Throws BadInput, with the mistakes so far, if the text is not YAML or is past a limit.
NodePtr parse_document(const std::string& name, std::string_view text, Mistakes& mistakes);

// Advice on quoting, where the line shows a known slip; else empty.
std::string quoting_hint(const Place& place);

}  // namespace framegate
