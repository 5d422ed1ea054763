#include "suite/matrix.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "suite/fill.h"
#include "suite/layout.h"
#include "suite/template.h"

namespace framegate {
namespace {

constexpr size_t max_combinations = 20'000;

// A map goes by its id or name, and where those do not tell the values apart, by its number.
std::vector<std::string> labels_of(const Json& values) {
  std::vector<std::string> labels;
  for (const Json& value : values) {
    const Json* named = value.contains("id") ? &value.at("id") : find_path(value, "name");
    labels.push_back(value.is_primitive() ? plain_text(value)
                                          : plain_text(named != nullptr ? *named : Json("")));
  }
  const std::set<std::string> distinct(labels.begin(), labels.end());
  if (distinct.size() < labels.size() || distinct.contains("")) {
    for (size_t at = 0; at < labels.size(); ++at) {
      labels[at] = std::to_string(at + 1);
    }
  }
  return labels;
}

}  // namespace

MatrixReader::MatrixReader(SuiteContext& suite, fs::path folder, bool files_ready)
    : suite_(suite), folder_(std::move(folder)), files_ready_(files_ready) {}

Json MatrixReader::values_of(Reader& reader, const NodePtr& node) {
  if (node->kind != Node::Kind::map) {
    return reader.read(shape::list(shape::any()), node);
  }
  const Json source = reader.read_now(matrix_source_shape(), node);
  read_files_ = true;
  try {
    if (!source.is_null()) {
      return files_ready_ ? escape_templates(read_matrix_source(source, folder_))
                          : Json::array({stand_in_value(source)});
    }
  } catch (const BadInput& error) {
    suite_.mistakes.add(node->place, error.what());
  }
  return Json::array();
}

std::vector<Combination> MatrixReader::expand(const Node& scenario, const Scope& scope) {
  std::vector<Combination> all = {Combination()};
  const NodePtr matrix = scenario.get("matrix");
  std::vector<NodePtr> exclusions = items_of(scenario.get("exclude"));
  if (matrix && matrix->kind != Node::Kind::map) {
    suite_.mistakes.add(matrix->place, "a matrix is a map, such as { theme: [light, dark] }");
    return {};
  }
  Scope own(Json::object(), &scope);
  Reader reader(suite_, own);
  std::vector<std::string> names;
  for (const Node::Entry& axis : matrix ? matrix->entries : std::vector<Node::Entry>()) {
    if (axis.key == "exclude") {
      std::ranges::copy(items_of(axis.value), std::back_inserter(exclusions));
      continue;
    }
    const size_t mistakes_before = suite_.mistakes.count();
    const Json values = values_of(reader, axis.value);
    if (suite_.mistakes.count() != mistakes_before) {
      return {};
    }
    if (values.empty() || values.size() * all.size() > max_combinations) {
      suite_.mistakes.add(axis.place, values.empty()
                                          ? fmt::format("'{}' has no values", axis.key)
                                          : fmt::format("the matrix has more than {} combinations",
                                                        max_combinations));
      return {};
    }
    names.push_back(axis.key);
    const Json filled = fill(shape::any(), values, scope);
    const std::vector<std::string> labels = labels_of(filled);
    for (const Combination& so_far : std::exchange(all, {})) {
      for (size_t at = 0; at < values.size(); ++at) {
        Combination& one = all.emplace_back(so_far);
        one.label += (names.size() > 1 ? ", " : "") + labels[at];
        one.values[axis.key] = values[at];
        one.filled[axis.key] = filled[at];
      }
    }
  }

  std::vector<Combination> kept = all;
  for (const NodePtr& exclusion : exclusions) {
    const Json pattern = reader.read_now(shape::dict(shape::any()), exclusion);
    const auto excluded = [&](const Combination& one) { return json_matches(one.filled, pattern); };
    if (pattern.is_object() && files_ready_ && std::ranges::none_of(all, excluded)) {
      suite_.mistakes.add(exclusion->place,
                          "this excludes no combination of: " + join(names, ", "));
    }
    std::erase_if(kept, excluded);
  }
  return kept;
}

}  // namespace framegate
