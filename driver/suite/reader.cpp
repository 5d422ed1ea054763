#include "suite/reader.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "suite/fill.h"
#include "suite/scalar.h"
#include "suite/template.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;
using Form = Shape::Form;

constexpr size_t max_values_read = 2'000'000;

Form form_of(const Node& node) {
  if (node.kind == Node::Kind::scalar) {
    return Form::scalar;
  }
  return node.kind == Node::Kind::list ? Form::list : Form::map;
}

NodePtr as_map(const Shape& shape, const NodePtr& node) {
  if (form_of(*node) == Form::map || shape.name.empty()) {
    return node;
  }
  return std::make_shared<Node>(Node{
      .kind = Node::Kind::map, .place = node->place, .entries = {{shape.name, node->place, node}}});
}

std::string unknown_key(const Shape& shape, const std::string& key) {
  std::vector<std::string> names;
  std::ranges::transform(shape.fields, std::back_inserter(names), &Field::name);
  const std::string nearest = suggestion(key, names);
  const std::string known = names.empty() ? " This takes no keys." : " Known: " + join(names, ", ");
  return fmt::format("unknown key '{}'.{}", key, nearest.empty() ? known : nearest);
}

// For `budget: 100`, where the few words that may stand alone are not the whole choice.
std::string other_form(const Shape& outer, const Shape& chosen) {
  const auto map = std::ranges::find(outer.items, Kind::map, &Shape::kind);
  if (outer.kind != Kind::either || chosen.kind != Kind::choice || map == outer.items.end()) {
    return "";
  }
  return fmt::format(" Or write a map, such as {{ {}: ... }}.", map->fields.front().name);
}

// `form #save` reaches us as `form`, which may well match something else.
void refuse_cut_selector(const Node& node) {
  const std::string line = node.place.line_text();
  const std::string_view typed =
      trim(std::string_view(line).substr(std::min<size_t>(node.place.column, line.size())));
  const std::string start = node.text + " #";
  if (!node.quoted && typed.size() > start.size() && typed.starts_with(start) &&
      typed.find(' ', start.size()) == std::string_view::npos) {
    throw BadInput("YAML reads {} as a comment: write \"{}\", with quotes, or a space after the #.",
                   typed.substr(start.size() - 1), typed);
  }
}

// For unused flows: defines as "later" every name that `text` reads and the scope lacks.
void assume_names(const std::string& text, Scope& scope) {
  for (size_t at = 0; (at = text.find("${{", at)) != std::string::npos; ++at) {
    const std::string name(trim(text.substr(at + 3, text.find_first_of(".}", at) - at - 3)));
    if (!name.empty() && scope.find(name) == nullptr) {
      scope.set(name, Scope::later());
    }
  }
}

}  // namespace

NodePtr with_defaults(const Shape& shape, const NodePtr& node, const NodePtr& defaults) {
  Node merged = *as_map(shape, node);
  if (!defaults || form_of(merged) != Form::map) {
    return node;
  }
  merged.kind = Node::Kind::map;
  for (const Node::Entry& entry : as_map(shape, defaults)->entries) {
    const auto own = std::ranges::find(merged.entries, entry.key, &Node::Entry::key);
    const Field* field = shape.field(entry.key);
    if (own == merged.entries.end()) {
      merged.entries.push_back(entry);
    } else if (field != nullptr && field->shape.kind == Kind::list) {
      Node joined{.kind = Node::Kind::list, .place = own->place, .items = items_of(entry.value)};
      std::ranges::copy(items_of(own->value), std::back_inserter(joined.items));
      own->value = std::make_shared<Node>(joined);
    }
  }
  return std::make_shared<Node>(merged);
}

Reader::Reader(SuiteContext& suite, Scope& scope, SurfaceKind surface)
    : suite_(suite),
      own_scope_(scope),
      scope_(&scope),
      surface_(surface),
      timeout_ms_(suite.timeout_ms) {}

// `${{ phone }}` that names a map or a list stands for one, with a template for each part.
NodePtr Reader::spread(const NodePtr& node) const {
  const std::optional<std::string> name = sole_template(node->text);
  const Json* value = name && !name->empty() ? scope_->find(*name) : nullptr;
  if (!name || value == nullptr || !value->is_structured()) {
    return node;
  }
  Node whole{.kind = value->is_array() ? Node::Kind::list : Node::Kind::map, .place = node->place};
  for (const auto& [key, part] : value->items()) {
    const NodePtr item = scalar_node(node->place, "${{ " + *name + "." + key + " }}");
    if (value->is_array()) {
      whole.items.push_back(item);
    } else {
      whole.entries.push_back({key, node->place, item});
    }
  }
  return std::make_shared<Node>(whole);
}

Json Reader::read(const Shape& shape, const NodePtr& node) {
  constexpr size_t bytes_of_a_value = 64;
  suite_.values_read += 1 + node->text.size() / bytes_of_a_value;
  if (suite_.values_read > max_values_read) {
    suite_.mistakes.add(node->place, fmt::format("with matrices and flows written out, the suite "
                                                 "has more than {} values",
                                                 max_values_read));
    suite_.mistakes.throw_if_any();
  }
  const Shape& outer = shape.on(surface_);
  const bool scalar_only = outer.kind != Kind::either && outer.form() == Form::scalar;
  const NodePtr written = scalar_only ? node : spread(node);
  const Shape& chosen = shape.for_form(form_of(*written), surface_);
  const size_t mistakes_before = suite_.mistakes.count();
  Json value;
  try {
    value = read_form(chosen, written);
    const bool has_work = value.is_string() || chosen.check || outer.check;
    if (has_work && suite_.mistakes.count() == mistakes_before) {
      fill(shape, value, *scope_, surface_);
    }
  } catch (const BadInput& error) {
    if (suite_.values_read > max_values_read) {
      throw;
    }
    suite_.mistakes.add(node->place, error.what() + other_form(outer, chosen));
  }
  return value;
}

Json Reader::read_form(const Shape& shape, const NodePtr& node) {
  if (shape.kind == Kind::steps) {
    return read_steps(node);
  }
  if (shape.kind == Kind::map) {
    return read_map(shape, as_map(shape, node));
  }
  const bool anything = shape.kind == Kind::any;
  if (shape.kind == Kind::list || (anything && node->kind == Node::Kind::list)) {
    if (node->kind == Node::Kind::nothing && !quoting_hint(node->place).empty()) {
      throw BadInput("a value is missing.{}", quoting_hint(node->place));
    }
    Json items = Json::array();
    for (const NodePtr& item : items_of(node)) {
      items.push_back(read(anything ? shape : shape.items.front(), item));
    }
    return items;
  }
  if (shape.kind == Kind::dict || (anything && node->kind == Node::Kind::map)) {
    if (form_of(*node) != Form::map) {
      throw BadInput("this must be a map of names to values");
    }
    Json entries = Json::object();
    for (const Node::Entry& entry : node->entries) {
      entries[entry.key] = read(anything ? shape : shape.items.front(), entry.value);
    }
    return entries;
  }
  return read_scalar(shape, *node);
}

Json Reader::read_scalar(const Shape& shape, const Node& node) {
  if (node.kind == Node::Kind::nothing) {
    throw BadInput("a value is missing.{}", quoting_hint(node.place));
  }
  if (node.kind != Node::Kind::scalar) {
    throw BadInput("this must be a single value, not a {}. Quote text that begins with [ or {{.",
                   node.kind == Node::Kind::list ? "list" : "map");
  }
  if (shape.kind == Kind::selector) {
    refuse_cut_selector(node);
  }
  if (accept_unknown_names_) {
    assume_names(node.text, own_scope_);
  }
  return shape.kind == Kind::any && !node.quoted ? guess_scalar(node.text) : Json(node.text);
}

Json Reader::read_map(const Shape& shape, const NodePtr& node) {
  if (form_of(*node) != Form::map) {
    throw BadInput("this must be a map, such as {{ {}: ... }}",
                   shape.fields.empty() ? "key" : shape.fields.front().name);
  }
  if (node->kind == Node::Kind::nothing && !quoting_hint(node->place).empty()) {
    throw BadInput("a value is missing.{}", quoting_hint(node->place));
  }
  Json map = Json::object();
  bool misspelt = false;
  for (const Node::Entry& entry : node->entries) {
    if (const Field* field = shape.field(entry.key)) {
      map[entry.key] = read(field->shape, entry.value);
    } else {
      suite_.mistakes.add(entry.place, unknown_key(shape, entry.key));
      misspelt = true;
    }
  }
  for (const Field& field : shape.fields) {
    if (field.fallback.empty() || map.contains(field.name)) {
      continue;
    }
    if (field.fallback != shape::required) {
      map[field.name] = read(field.shape, scalar_node(node->place, field.fallback));
    } else if (!misspelt) {
      suite_.mistakes.add(node->place, fmt::format("'{}' is missing", field.name));
    }
  }
  return map;
}

Json Reader::read_now(const Shape& shape, const NodePtr& node) {
  const size_t mistakes_before = suite_.mistakes.count();
  const Json written = read(shape, node);
  if (suite_.mistakes.count() != mistakes_before) {
    return nullptr;
  }
  Filling filling(*scope_, surface_);
  Json value = filling.fill(shape, written);
  if (filling.incomplete()) {
    suite_.mistakes.add(
        node->place, "this is needed before the run, so it can read only vars and matrix values");
    return nullptr;
  }
  return value;
}

Json Reader::read_values(const NodePtr& node) {
  Json values = Json::object();
  if (node && form_of(*node) != Form::map) {
    suite_.mistakes.add(node->place, "this must be a map of names to values");
  }
  for (const Node::Entry& entry : node ? node->entries : std::vector<Node::Entry>()) {
    const size_t mistakes_before = suite_.mistakes.count();
    values[entry.key] = read(shape::any(), entry.value);
    try {
      if (suite_.mistakes.count() == mistakes_before) {
        define_values({{entry.key, values[entry.key]}}, *scope_);
      }
    } catch (const BadInput& error) {
      suite_.mistakes.add(entry.place, error.what());
    }
    if (suite_.mistakes.count() != mistakes_before) {
      values.erase(entry.key);
      scope_->set(entry.key, Scope::later());
    }
  }
  return values;
}

}  // namespace framegate
