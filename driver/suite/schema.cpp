#include "suite/layout.h"
#include "suite/scalar.h"
#include "suite/suite.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;

Json any_of(std::vector<Json> alternatives) {
  return {{"anyOf", std::move(alternatives)}};
}

Json reference(const std::string& name) {
  return {{"$ref", "#/definitions/" + name}};
}

class SchemaWriter {
 public:
  Json definitions = {{"template", {{"type", "string"}, {"pattern", R"(\$\{\{.*\}\})"}}}};

  Json write(const Shape& shape) {
    switch (shape.kind) {
      case Kind::number:
        return typed("number");
      case Kind::integer:
        return typed("integer");
      case Kind::boolean:
        return typed("boolean");
      case Kind::choice:
        return any_of({{{"enum", shape.choices}}, reference("template")});
      case Kind::any:
        return Json::object();
      case Kind::list:
        return list_of(write(shape.items.front()));
      case Kind::steps:
        return list_of(reference("step"));
      case Kind::dict:
        return any_of(
            {{{"type", {"object", "null"}}, {"additionalProperties", write(shape.items[0])}},
             reference("template")});
      case Kind::map:
        return write_map(shape);
      case Kind::either:
      case Kind::by_surface:
        return write_alternatives(shape);
      case Kind::named:
        return write_named(shape);
      default:  // an editor's YAML gives `404` and `true` as what they look like
        return {{"type", {"string", "number", "boolean"}}};
    }
  }

  Json write_object(const Shape& shape) {
    Json properties = Json::object();
    Json required = Json::array();
    for (const Field& field : shape.fields) {
      Json property = write(field.shape);
      property["description"] = field.help;
      if (field.fallback == shape::required) {
        required.push_back(field.name);
      } else if (!field.fallback.empty()) {
        property["default"] = guess_scalar(field.fallback);
      }
      properties[field.name] = property;
    }
    return {{"type", required.empty() ? Json{"object", "null"} : Json("object")},
            {"properties", properties},
            {"required", required},
            {"additionalProperties", false}};
  }

 private:
  static Json typed(const char* type) { return any_of({{{"type", type}}, reference("template")}); }

  static Json list_of(const Json& item) {
    return any_of({{{"type", "array"}, {"items", item}}, item});
  }

  Json write_map(const Shape& shape) {
    const Field* bare = shape.field(shape.name);
    return any_of(
        {write_object(shape), bare != nullptr ? write(bare->shape) : reference("template")});
  }

  Json write_alternatives(const Shape& shape) {
    std::vector<Json> alternatives;
    alternatives.reserve(shape.items.size());
    for (const Shape& item : shape.items) {
      alternatives.push_back(write(item));
    }
    return any_of(alternatives);
  }

  Json write_named(const Shape& shape) {
    std::string name = shape.name;
    std::replace(name.begin(), name.end(), ' ', '_');
    if (!definitions.contains(name)) {
      definitions[name] = nullptr;  // it may hold itself
      const Json written = write(shape.target());
      definitions[name] = written;
    }
    return reference(name);
  }
};

}  // namespace

Json suite_schema(const Language& language) {
  Shape step = shape::map({{"timeout", shape::duration(), "How long this step may take"}});
  std::vector<std::string> names;
  for (const StepDefinition& definition : language.steps) {
    step.fields.push_back({definition.name, definition.shape, definition.help});
    names.push_back(definition.name);
  }
  SchemaWriter writer;
  Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", "framegate suite"}};
  schema.update(writer.write_object(suite_shape(language)));
  schema["patternProperties"] = {{"^x-", Json::object()}};
  const Json one_step = writer.write_object(step);
  writer.definitions["step"] =
      any_of({one_step, {{"enum", names}}, {{"type", "array"}, {"items", reference("step")}}});
  schema["definitions"] = writer.definitions;
  return schema;
}

}  // namespace framegate
