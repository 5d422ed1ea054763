#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "plan/plan.h"

namespace framegate {

struct Field;

// What may be written at one place in a suite. The checker, the template filler, the JSON Schema
// and the reference all read these. A handler gets JSON of the type given beside each kind.
struct Shape {
  enum class Kind {
    text,        // string; the next five differ in how a template's value is quoted
    shell,       // string
    url,         // string
    selector,    // string
    script,      // string
    pattern,     // string: a regular expression
    number,      // number
    integer,     // integer
    boolean,     // boolean
    duration,    // "1.5s" -> milliseconds
    bytes,       // "4GiB" -> integer
    fraction,    // "25%" or 0.25 -> number
    size,        // "1440x900" -> { width, height }
    choice,      // string
    any,         // whatever was written; unquoted numbers, booleans and null are typed
    list,        // array; a single item may be written bare
    dict,        // object with any keys
    map,         // object with known keys; what was left out is absent, or has its default
    either,      // the first of `items` that takes a scalar, a list or a map, as was written
    steps,       // for StepCall::run; a single step may be written bare
    by_surface,  // items[0] in a browser scenario, items[1] in a terminal scenario
    named,       // refers to a shape that is shared or holds itself
  };

  Kind kind = Kind::text;
  std::vector<Shape> items;
  std::vector<Field> fields;
  std::vector<std::string> choices;
  std::string name;  // of a named shape; for a map, the field that a bare scalar or list stands for
  const Shape& (*target)() = nullptr;
  // Throws BadInput for a value that has the right form and still makes no sense. It sees the
  // value with its templates filled, before the run where they are known by then.
  std::function<void(const Json&)> check;

  Shape checked(std::function<void(const Json&)> rule) const;
  // `click: x` means `click: { <field>: x }`.
  Shape shorthand(std::string field) const;
  // This map with more fields.
  Shape with(std::vector<Field> more) const;

  enum class Form { scalar, list, map };
  Form form() const;
  const Field* field(const std::string& key) const;  // null pointer if there is none
  // What `named` and `by_surface` stand for; for_form also chooses among `either`.
  const Shape& on(SurfaceKind surface) const;
  const Shape& for_form(Form form, SurfaceKind surface) const;
};

struct Field {
  std::string name;
  Shape shape;
  std::string help;
  // `shape::required`, or the default as it would be written in a suite, or empty.
  std::string fallback;
};

namespace shape {

inline constexpr const char* required = "(required)";

Shape text();
Shape shell();
Shape url();
Shape selector();
Shape script();
Shape pattern();
Shape number();
Shape integer();
Shape at_least(int least);           // an integer
Shape from_to(int least, int most);  // the same
Shape between(double least, double most);
Shape boolean();
Shape duration();
Shape bytes();
Shape fraction();
Shape size();
Shape choice(std::vector<std::string> choices);
Shape any();
Shape list(Shape item);
Shape dict(Shape item);
Shape map(std::vector<Field> fields);
Shape either(std::vector<Shape> alternatives);
Shape steps();
Shape by_surface(Shape page, Shape terminal);
Shape named(std::string name, const Shape& (*target)());

// A shell line or an argument list; see command_line.
Shape command();

// A check for a map: exactly one of these keys is present.
std::function<void(const Json&)> one_of(std::vector<std::string> keys);

}  // namespace shape

// The argument list for a value of shape::command().
std::vector<std::string> command_line(const Json& command);

// The same for a command whose status is a verdict: a script of several lines stops at a failure.
std::vector<std::string> checked_command_line(const Json& command);

}  // namespace framegate
