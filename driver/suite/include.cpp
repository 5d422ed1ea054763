#include "suite/include.h"

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

class Includer {
 public:
  explicit Includer(Mistakes& mistakes) : mistakes_(mistakes) {}

  void add(const fs::path& file) {
    constexpr std::uintmax_t far_too_large = std::uintmax_t{64} << 20U;
    if (fs::is_regular_file(file) && fs::file_size(file) > far_too_large) {
      throw BadInput("{} is too large to be a suite", file.string());
    }
    const std::string text = read_file(file);
    if (!seen_.insert(fs::weakly_canonical(file)).second) {
      return;
    }
    texts_ += plain_lines(text);
    const NodePtr document = parse_document(file.lexically_normal(), text, mistakes_);
    root_.place = root_.place.source ? root_.place : document->place;
    if (document->kind == Node::Kind::scalar || document->kind == Node::Kind::list) {
      mistakes_.add(document->place, "a suite is a map, with keys such as `scenarios`");
    }
    for (const Node::Entry& entry : document->entries) {
      if (entry.key != "include" && !entry.key.starts_with("x-")) {
        join_entry(root_, entry);
      }
    }
    for (const NodePtr& pattern : items_of(document->get("include"))) {
      const std::vector<fs::path> files = find_files(file.parent_path(), pattern->text);
      if (files.empty()) {
        mistakes_.add(pattern->place, fmt::format("no file matches '{}'", pattern->text));
      }
      for (const fs::path& included : files) {
        add(included);
      }
    }
  }

  SuiteFiles result() const {
    return {std::make_shared<Node>(root_), sha256(texts_), {seen_.begin(), seen_.end()}};
  }

 private:
  // Lists are joined, and maps key by key. A scalar is set once.
  void join_entry(Node& map, const Node::Entry& entry) {
    const auto known = std::ranges::find(map.entries, entry.key, &Node::Entry::key);
    if (known == map.entries.end()) {
      map.entries.push_back(entry);
      return;
    }
    Node joined = *known->value;
    if (&map == &root_ && joined.kind == Node::Kind::list) {
      std::ranges::copy(items_of(entry.value), std::back_inserter(joined.items));
    } else if (&map == &root_ && joined.kind == Node::Kind::map &&
               entry.value->kind == Node::Kind::map) {
      for (const Node::Entry& inner : entry.value->entries) {
        join_entry(joined, inner);
      }
    } else {
      mistakes_.add(entry.place,
                    fmt::format("'{}' is already set at {}", entry.key, known->place.describe()));
    }
    known->value = std::make_shared<Node>(joined);
  }

  Mistakes& mistakes_;
  Node root_{.kind = Node::Kind::map};
  std::set<fs::path> seen_;
  std::string texts_;
};

}  // namespace

SuiteFiles read_suite_files(const fs::path& file, Mistakes& mistakes) {
  if (!fs::exists(file) || fs::is_directory(file)) {
    throw BadInput("there is no suite file {}. Name one, or write one with `framegate init`.",
                   file.string());
  }
  Includer includer(mistakes);
  includer.add(file);
  return includer.result();
}

}  // namespace framegate
