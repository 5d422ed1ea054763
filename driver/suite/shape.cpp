#include "suite/shape.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "suite/step.h"

namespace framegate {

using Kind = Shape::Kind;

Shape Shape::checked(std::function<void(const Json&)> rule) const {
  Shape copy = *this;
  copy.check = [earlier = check, later = std::move(rule)](const Json& value) {
    if (earlier) {
      earlier(value);
    }
    later(value);
  };
  return copy;
}

Shape Shape::shorthand(std::string field) const {
  Shape copy = *this;
  copy.name = std::move(field);
  return copy;
}

Shape Shape::with(std::vector<Field> more) const {
  Shape copy = *this;
  std::ranges::move(more, std::back_inserter(copy.fields));
  return copy;
}

const Field* Shape::field(const std::string& key) const {
  const auto found = std::ranges::find(fields, key, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

const Shape& Shape::on(SurfaceKind surface) const {
  if (kind == Kind::named) {
    return target().on(surface);
  }
  return kind == Kind::by_surface ? items[surface == SurfaceKind::terminal ? 1 : 0].on(surface)
                                  : *this;
}

const Shape& Shape::for_form(Form form, SurfaceKind surface) const {
  const Shape& self = on(surface);
  if (self.kind != Kind::either) {
    return self;
  }
  for (const Shape& item : self.items) {
    const Shape& alternative = item.for_form(form, surface);
    if (alternative.kind == Kind::any || alternative.form() == form) {
      return alternative;
    }
  }
  return self.items.back().for_form(form, surface);
}

Shape::Form Shape::form() const {
  if (kind == Kind::list || kind == Kind::steps) {
    return Form::list;
  }
  return kind == Kind::map || kind == Kind::dict ? Form::map : Form::scalar;
}

namespace shape {

Shape text() {
  return {.kind = Kind::text};
}
Shape shell() {
  return {.kind = Kind::shell};
}
Shape url() {
  return {.kind = Kind::url};
}
Shape selector() {
  return {.kind = Kind::selector};
}
Shape script() {
  return {.kind = Kind::script};
}
Shape pattern() {
  return {.kind = Kind::pattern};
}
Shape number() {
  return {.kind = Kind::number};
}
Shape integer() {
  return {.kind = Kind::integer};
}
Shape boolean() {
  return {.kind = Kind::boolean};
}
Shape duration() {
  return {.kind = Kind::duration};
}
Shape bytes() {
  return {.kind = Kind::bytes};
}
Shape fraction() {
  return {.kind = Kind::fraction};
}
Shape size() {
  return {.kind = Kind::size};
}
Shape any() {
  return {.kind = Kind::any};
}
Shape steps() {
  return {.kind = Kind::steps};
}

Shape at_least(int least) {
  return integer().checked([least](const Json& value) {
    if (value < least) {
      throw BadInput("this must be at least {}", least);
    }
  });
}

Shape from_to(int least, int most) {
  return at_least(least).checked([most](const Json& value) {
    if (value > most) {
      throw BadInput("this must be at most {}", most);
    }
  });
}

Shape between(double least, double most) {
  return number().checked([least, most](const Json& value) {
    if (value < least || value > most) {
      throw BadInput("this must be from {} to {}", least, most);
    }
  });
}

Shape choice(std::vector<std::string> choices) {
  return {.kind = Kind::choice, .choices = std::move(choices)};
}

Shape list(Shape item) {
  return {.kind = Kind::list, .items = {std::move(item)}};
}
Shape dict(Shape item) {
  return {.kind = Kind::dict, .items = {std::move(item)}};
}
Shape map(std::vector<Field> fields) {
  return {.kind = Kind::map, .fields = std::move(fields)};
}

Shape either(std::vector<Shape> alternatives) {
  return {.kind = Kind::either, .items = std::move(alternatives)};
}

Shape by_surface(Shape page, Shape terminal) {
  return {.kind = Kind::by_surface, .items = {std::move(page), std::move(terminal)}};
}

Shape named(std::string name, const Shape& (*target)()) {
  return {.kind = Kind::named, .name = std::move(name), .target = target};
}

Shape command() {
  return either({shell(), list(text())}).checked([](const Json& value) {
    if (value.empty() || plain_text(value).empty()) {
      throw BadInput("a command cannot be empty");
    }
  });
}

std::function<void(const Json&)> one_of(std::vector<std::string> keys) {
  return [names = std::move(keys)](const Json& value) {
    if (std::ranges::count_if(names, [&](const auto& key) { return value.contains(key); }) != 1) {
      throw BadInput("give exactly one of: {}", join(names, ", "));
    }
  };
}

}  // namespace shape

std::vector<std::string> command_line(const Json& command) {
  if (command.is_string()) {
    return {"/bin/sh", "-c", command};
  }
  return command;
}

std::vector<std::string> checked_command_line(const Json& command) {
  std::vector<std::string> argv = command_line(command);
  if (command.is_string() && trim(argv.back()).find('\n') != std::string_view::npos) {
    argv[1] = "-ec";
  }
  return argv;
}

const StepDefinition* Language::find(const std::string& name) const {
  const auto found = std::ranges::find(steps, name, &StepDefinition::name);
  return found == steps.end() ? nullptr : &*found;
}

}  // namespace framegate
