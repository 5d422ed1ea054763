#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "suite/layout.h"
#include "suite/suite.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;

class ReferenceWriter {
 public:
  std::string text;

  void section(const std::string& heading, const std::string& help, const Shape& shape) {
    text += fmt::format("\n### {}\n\n{}Takes: {}.\n", heading, help.empty() ? "" : help + ". ",
                        describe(shape));
    std::vector<std::string> rows;
    add_rows(shape, "", rows);
    if (!rows.empty()) {
      text += "\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n" + join(rows, "");
    }
  }

  // Writing one may meet more.
  void shared_sections() {
    for (size_t at = 0; at < shared_.size(); ++at) {
      const Shape named = shared_[at];
      section(named.name, "", named.target());
    }
  }

 private:
  std::string describe(const Shape& shape) {
    static const std::map<Kind, std::string> words = {
        {Kind::text, "text"},         {Kind::shell, "shell line"},  {Kind::url, "URL"},
        {Kind::selector, "CSS"},      {Kind::script, "JavaScript"}, {Kind::pattern, "pattern"},
        {Kind::number, "number"},     {Kind::integer, "integer"},   {Kind::boolean, "boolean"},
        {Kind::duration, "duration"}, {Kind::bytes, "bytes"},       {Kind::fraction, "fraction"},
        {Kind::size, "WxH"},          {Kind::any, "any value"},     {Kind::steps, "steps"}};
    switch (shape.kind) {
      case Kind::choice:
        return "`" + join(shape.choices, "`, `") + "`";
      case Kind::list:
        return "list of " + describe(shape.items.front());
      case Kind::dict:
        return "names to " + describe(shape.items.front());
      case Kind::map:
        return shape.name.empty() ? "map" : fmt::format("map, or just its `{}`", shape.name);
      case Kind::either:
      case Kind::by_surface:
        return describe_alternatives(shape);
      case Kind::named:
        if (std::ranges::count(shared_, shape.name, &Shape::name) == 0) {
          shared_.push_back(shape);
        }
        return fmt::format("[{}](#{})", shape.name, replace_all(shape.name, " ", "-"));
      default:
        return words.at(shape.kind);
    }
  }

  std::string describe_alternatives(const Shape& shape) {
    std::vector<std::string> parts;
    for (const Shape& item : shape.items) {
      if (const std::string part = describe(item); std::ranges::count(parts, part) == 0) {
        parts.push_back(part);
      }
    }
    return join(parts, " or ");
  }

  void add_rows(const Shape& shape, const std::string& prefix, std::vector<std::string>& rows) {
    for (const Shape& item : shape.items) {
      add_rows(item, shape.kind == Kind::dict ? prefix + "NAME." : prefix, rows);
    }
    for (const Field& field : shape.fields) {
      const bool plain = field.fallback.empty() || field.fallback == shape::required;
      const std::string row = fmt::format(
          "| `{}{}` | {} | {} | {} |\n", prefix, field.name, describe(field.shape),
          plain ? field.fallback : "`" + field.fallback + "`", replace_all(field.help, "|", "\\|"));
      if (std::ranges::count(rows, row) == 0) {
        rows.push_back(row);
      }
      add_rows(field.shape, prefix + field.name + ".", rows);
    }
  }

  std::vector<Shape> shared_;
};

// Those keys have sections of their own.
Shape without_details(Shape shape, const std::vector<std::string>& keys) {
  for (Field& field : shape.fields) {
    if (std::ranges::count(keys, field.name) > 0) {
      Shape& inner = field.shape.items.empty() ? field.shape : field.shape.items.front();
      inner = shape::map({});
    }
  }
  return shape;
}

}  // namespace

std::string suite_reference(const Language& language) {
  ReferenceWriter writer;
  writer.text =
      "# Reference\n\nEvery key and step of a suite file, as `framegate schema reference` prints "
      "them.\n\n## The file\n";
  Shape suite = without_details(suite_shape(language), {"services", "scenarios"});
  for (Field& field : suite.fields) {
    field.shape = field.name == "defaults"
                      ? without_details(field.shape, {"browser", "terminal", "still"})
                      : field.shape;
  }
  writer.section("Suite", "", suite);
  writer.section("Service", "", language.service);
  writer.section("Scenario", "",
                 without_details(scenario_shape(language), {"browser", "terminal"}));
  writer.section("Browser", "", language.browser);
  writer.section("Terminal", "", language.terminal);
  writer.text += "\n## Steps\n";
  for (const StepDefinition& step : language.steps) {
    writer.section("`" + step.name + "`", step.help, step.shape);
  }
  writer.text += "\n## Shared values\n";
  writer.shared_sections();
  return writer.text;
}

}  // namespace framegate
