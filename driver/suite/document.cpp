#include "suite/document.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace framegate {
namespace {

constexpr size_t max_bytes = size_t{4} << 20U;
constexpr size_t max_depth = 64;
constexpr size_t max_nodes = 1'000'000;  // with every alias written out

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::shared_ptr<const Source> source, Mistakes& mistakes)
      : source_(std::move(source)), mistakes_(mistakes) {}

  NodePtr root;

  Place place_of(const YAML::Mark& mark) const {
    return {source_, std::max(mark.line, 0), std::max(mark.column, 0)};
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node{.place = place_of(mark)};
    // The parser does not say which spelling of null it met, and `type: ~` is text.
    const std::string rest = node.place.line_text().erase(0, node.place.column);
    for (const char* word : {"~", "null", "Null", "NULL"}) {
      if (rest.substr(0, rest.find_first_of(" ,]}")) == word) {
        node.kind = Node::Kind::scalar;
        node.text = word;
      }
    }
    add({std::make_shared<Node>(node)}, anchor, mark);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor)) {
      throw YAML::ParserException(mark, "an alias cannot stand inside what it names");
    }
    add(anchors_.at(anchor), YAML::NullAnchor, mark);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const Node node{
        .kind = Node::Kind::scalar, .place = place_of(mark), .text = value, .quoted = tag != "?"};
    add({std::make_shared<Node>(node), 1 + value.size() / 64}, anchor, mark);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Built {
    NodePtr node;
    size_t nodes = 1;
    size_t depth = 1;
  };
  struct Open {
    Node node;
    YAML::Mark mark;
    YAML::anchor_t anchor;
    size_t nodes = 1;
    size_t depth = 1;
  };

  void check_depth(size_t below, const YAML::Mark& mark) const {
    if (open_.size() + below > max_depth) {
      throw YAML::ParserException(mark, fmt::format("nested more than {} deep", max_depth));
    }
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(1, mark);
    open_.push_back({{.kind = kind, .place = place_of(mark)}, mark, anchor});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    if (done.node.kind == Node::Kind::map) {
      done.node.entries = pair_up(std::exchange(done.node.items, {}));
    }
    add({std::make_shared<Node>(std::move(done.node)), done.nodes, done.depth}, done.anchor,
        done.mark);
  }

  void add(const Built& built, YAML::anchor_t anchor, const YAML::Mark& mark) {
    check_depth(built.depth, mark);
    if (anchor != YAML::NullAnchor) {
      anchors_[anchor] = built;
    }
    if (open_.empty()) {
      root = built.node;
      return;
    }
    Open& parent = open_.back();
    parent.node.items.push_back(built.node);
    parent.depth = std::max(parent.depth, built.depth + 1);
    parent.nodes += built.nodes;
    if (parent.nodes > max_nodes) {
      throw YAML::ParserException(
          mark, fmt::format("more than {} values, with aliases written out", max_nodes));
    }
  }

  std::vector<Node::Entry> pair_up(const std::vector<NodePtr>& keys_and_values) {
    std::vector<Node::Entry> entries;
    std::vector<NodePtr> merged;
    std::set<std::string> keys;
    for (size_t at = 0; at + 1 < keys_and_values.size(); at += 2) {
      const Node& key = *keys_and_values[at];
      NodePtr value = keys_and_values[at + 1];
      if (value->kind == Node::Kind::nothing) {
        value = std::make_shared<Node>(Node{.place = key.place});  // its own is the next token's
      }
      if (key.kind != Node::Kind::scalar) {
        mistakes_.add(key.place, "a key must be text." + quoting_hint(key.place));
      } else if (key.text == "<<" && !key.quoted) {
        std::ranges::copy(items_of(value), std::back_inserter(merged));
      } else if (!keys.insert(key.text).second) {
        mistakes_.add(key.place, fmt::format("'{}' is given twice", key.text));
      } else {
        entries.push_back({key.text, key.place, value});
      }
    }
    std::vector<Node::Entry> inherited;
    for (const NodePtr& map : merged) {
      if (map->kind != Node::Kind::map) {
        mistakes_.add(map->place, "<< takes a map, or a list of maps");
      }
      std::ranges::copy_if(map->entries, std::back_inserter(inherited),
                           [&](const Node::Entry& entry) { return keys.insert(entry.key).second; });
    }
    entries.insert(entries.begin(), inherited.begin(), inherited.end());
    return entries;
  }

  std::shared_ptr<const Source> source_;
  Mistakes& mistakes_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Built> anchors_;
};

// The parser notices an unclosed bracket lines later, so look back for the slip that caused it.
void report_syntax(Place place, const std::string& message, Mistakes& mistakes) {
  constexpr int lines_back = 3;
  for (Place earlier = place; earlier.line >= std::max(place.line - lines_back, 0);
       --earlier.line) {
    const std::string line = earlier.line_text();
    if (const size_t space = line.find("\u00a0"); space != std::string::npos) {
      earlier.column = static_cast<int>(space);
      mistakes.add(earlier, "this is a no-break space, and YAML needs an ordinary one");
      return;
    }
    if (!trim(line).starts_with('#') && !quoting_hint(earlier).empty()) {
      earlier.column = static_cast<int>(line.find(" #") < line.find("${{") ? line.find(" #") + 1
                                                                           : line.find("${{"));
      place = earlier;
      break;
    }
  }
  const bool tab = place.line_text().starts_with('\t');
  mistakes.add(place, fmt::format("this is not valid YAML: {}.{}", message,
                                  tab ? " Indent with spaces, not tabs." : quoting_hint(place)));
}

// Text in another encoding would be typed and matched as other characters than were meant.
void require_utf8(const std::shared_ptr<const Source>& source, Mistakes& mistakes) {
  for (int number = 0; number < std::ssize(source->lines); ++number) {
    const std::string& line = source->lines[number];
    const std::string mended = Json::parse(to_text(line));
    if (mended != line && !trim(line).starts_with('#')) {
      const auto column = std::ranges::mismatch(line, mended).in1 - line.begin();
      mistakes.add({source, number, static_cast<int>(column)},
                   "this is not UTF-8 text: save the file as UTF-8");
      mistakes.throw_if_any();
    }
  }
}

}  // namespace

const Node::Entry* Node::entry(const std::string& key) const {
  const auto found = std::ranges::find(entries, key, &Entry::key);
  return found == entries.end() ? nullptr : &*found;
}

NodePtr Node::get(const std::string& key) const {
  const Entry* found = entry(key);
  return found != nullptr ? found->value : nullptr;
}

NodePtr scalar_node(const Place& place, std::string text) {
  return std::make_shared<Node>(
      Node{.kind = Node::Kind::scalar, .place = place, .text = std::move(text)});
}

std::vector<NodePtr> items_of(const NodePtr& node) {
  if (!node || node->kind == Node::Kind::nothing) {
    return {};
  }
  return node->kind == Node::Kind::list ? node->items : std::vector{node};
}

NodePtr parse_document(const std::string& name, std::string_view text, Mistakes& mistakes) {
  if (text.size() > max_bytes) {
    throw BadInput("{} is larger than the limit of {} MiB", name, max_bytes >> 20U);
  }
  if (text.find('\0') != std::string_view::npos) {
    throw BadInput("{} is not UTF-8 text: save it as UTF-8", name);
  }
  std::istringstream stream(plain_lines(text));
  const auto source = std::make_shared<Source>(Source{name, split(stream.str(), '\n')});
  require_utf8(source, mistakes);
  TreeBuilder builder(source, mistakes);
  NodePtr first;
  try {
    for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) {
      if (first && builder.root->kind != Node::Kind::nothing) {
        throw YAML::ParserException({}, "a suite is one document, and `---` begins a second");
      }
      first = first ? first : builder.root;
    }
  } catch (const YAML::Exception& error) {
    report_syntax(builder.place_of(error.mark), error.msg, mistakes);
    mistakes.throw_if_any();
  }
  return first ? first : std::make_shared<Node>(Node{.place = {source}});
}

}  // namespace framegate
