#include "steps/common.h"

#include <algorithm>

#include "async/task.h"
#include "base/text.h"
#include "steps/page_shapes.h"
#include "steps/terminal.h"
#include "worker/services.h"
#include "worker/session.h"

namespace framegate {
namespace {

using namespace shape;
using Needs = StepDefinition::Needs;

std::string unmet(const StepCall& call, const std::string& seen) {
  return fmt::format("not met in {:g} s\n  wanted: {}\n  saw: {}", to_ms(call.timeout) / 1000,
                     shorten(to_text(call.args), 400), seen);
}

void check_file_name(const Json& value) {
  constexpr size_t longest = 200;
  const std::string name = value;
  const auto odd = [](const std::string& part) { return part.empty() || part.starts_with('.'); };
  if (!stays_inside(name) || std::ranges::any_of(split(name, '/'), odd)) {
    throw BadInput("'{}' must stay in the goldens folder: no part may be empty or begin with a dot",
                   name);
  }
  if (name.size() > longest ||
      std::ranges::any_of(name, [](unsigned char c) { return c < ' ' || c == '\\'; })) {
    throw BadInput("a still's name has at most {} bytes, and no backslash or control character",
                   longest);
  }
}

Shape still_shape() {
  const Shape both =
      map({{"name", text().checked(check_file_name), "Unique in the suite", required},
           {"golden", text().checked(check_file_name), "Compare with the golden of this name"}})
          .shorthand("name");
  return by_surface(both.with(page_still_fields()), both.with(terminal_still_fields()));
}

template <typename T>
std::optional<T> optional_at(const Json& args, const char* key) {
  return args.contains(key) ? std::optional(args.at(key).get<T>()) : std::nullopt;
}

void declare_still(const Json& args, Declarations& declared) {
  const std::string name = args.at("name");
  const std::string extension = declared.surface == SurfaceKind::page ? ".png" : ".screen";
  const std::string golden = args.value("golden", name);
  if ((name + golden).find("${{") != std::string::npos) {
    throw BadInput("a still is named before the run, from vars and matrix values alone");
  }
  declared.stills.push_back({.name = name,
                             .golden = golden.ends_with(extension) ? golden : golden + extension,
                             .rule = args.value("rule", "default"),
                             .threshold = optional_at<double>(args, "threshold"),
                             .max_pixels = optional_at<std::int64_t>(args, "max_pixels"),
                             .max_ratio = optional_at<double>(args, "max_ratio")});
}

void take_still(const StepCall& call) {
  if (call.session.assignment().take_stills) {
    Capture capture = call.session.surface().still(call.args, call.deadline);
    capture.name = call.args.at("name");
    call.session.observe(std::move(capture));
  }
}

void press_keys(const StepCall& call) {
  for (const Json& key : call.args) {
    call.session.surface().press(parse_key(key.get<std::string>()), call.deadline);
  }
}

void use_flow(const StepCall& call) {
  const Scope given(call.args.value("with", Json::object()), &call.scope);
  Scope saved(Json::object(), &given);
  call.session.run_steps(call.args.at("steps"), saved);
  for (const auto& [name, value] : saved.own_values().items()) {
    call.scope.set(name, value);
  }
}

void declare_service(const Json& args, Declarations& declared) {
  const std::string name = args;
  if (std::ranges::count(declared.services, name) == 0) {
    throw BadInput("there is no service '{}'.{}", name, suggestion(name, declared.services));
  }
}

}  // namespace

Shape condition_shape() {
  return by_surface(named("page condition", page_condition),
                    named("terminal condition", terminal_condition));
}

std::vector<StepDefinition> common_steps() {
  const Shape key = text().checked([](const Json& name) { parse_key(name.get<std::string>()); });
  return {
      {.name = "still",
       .help = "Wait for rest, and compare what shows with its golden",
       .needs = Needs::surface,
       .shape = still_shape(),
       .run = take_still,
       .declare = declare_still,
       .role = StepDefinition::Role::observation},
      {"wait", "Wait for a condition. If it never holds, the run breaks", Needs::surface,
       condition_shape(),
       [](const StepCall& call) {
         if (const auto seen = call.session.surface().await(call.args, call.deadline)) {
           throw Broken("{}", unmet(call, *seen));
         }
       }},
      {"expect", "Wait for a condition. If it never holds, that is a regression", Needs::surface,
       condition_shape(),
       [](const StepCall& call) {
         if (const auto seen = call.session.surface().await(call.args, call.deadline)) {
           throw Regression("{}", unmet(call, *seen));
         }
       }},
      as_input({"press", "Press keys, such as `Escape` or `Control+c`", Needs::surface, list(key),
                press_keys}),
      as_input(
          {"type", "Type text, one key at a time", Needs::surface, text(),
           [](const StepCall& call) { call.session.surface().type(call.args, call.deadline); }}),
      as_input(
          {"paste", "Paste text", Needs::surface, text(),
           [](const StepCall& call) { call.session.surface().paste(call.args, call.deadline); }}),
      {"resize", "Set the viewport in pixels, or the terminal in cells", Needs::surface, size(),
       [](const StepCall& call) {
         call.session.surface().resize(call.args.at("width"), call.args.at("height"),
                                       call.deadline);
       }},
      {"sleep", "Let time pass. To wait for something, use `wait`", Needs::nothing, duration(),
       [](const StepCall& call) { sleep_until(Deadline::after(from_ms(call.args))); }},
      {"use", "Run a named list of steps", Needs::nothing,
       map({{"flow", text(), "Its name under `flows`", required},
            {"with", dict(any()), "Values for its steps"}})
           .shorthand("flow"),
       use_flow},
      {"stop", "Signal a service and wait for it to end. What it detached lives on", Needs::nothing,
       text(),
       [](const StepCall& call) {
         call.session.workplace().services.stop(call.args, call.deadline);
       },
       declare_service},
      {"start", "Start a stopped service, and wait until it is ready", Needs::nothing, text(),
       [](const StepCall& call) {
         call.session.workplace().services.start(
             call.args, {.timeout = call.own_timeout ? std::optional(call.timeout) : std::nullopt,
                         .measured = call.session.timeline != nullptr});
       },
       declare_service},
  };
}

}  // namespace framegate
