#include "steps/terminal.h"

#include "base/text.h"
#include "steps/pattern.h"
#include "steps/terminal_places.h"
#include "steps/terminal_surface.h"
#include "tmux/input.h"

namespace framegate {
namespace {

using namespace shape;
using tmux::Emulator;
using tmux::MouseButton;

Shape place_shape() {
  return map({{"text", text(), "Where this shows"},
              {"matches", Pattern::shape(), "Where this matches, within a row"}})
      .with(area_fields())
      .shorthand("text")
      .checked([](const Json& place) {
        if (place.empty()) {
          throw BadInput("name a `row`, `columns`, or a `text`");
        }
      });
}

// Waits for a text to show, and gives its middle.
tmux::Position position_of(TerminalSurface& terminal, const Json& place, Deadline deadline) {
  if (const auto seen = terminal.await(place, deadline)) {
    throw Broken("{} never showed\n  saw: {}", to_text(place), *seen);
  }
  const std::vector<tmux::Area> places = places_of(place, terminal.screen());
  if (places.size() != 1 || places[0].rows < 1 || places[0].columns < 1) {
    throw Broken("{} must be one place on the screen; `row` and `columns` narrow it{}",
                 to_text(place), terminal.quoted_screen());
  }
  const tmux::Area& area = places[0];
  return {area.row + (area.rows - 1) / 2, area.column + (area.columns - 1) / 2};
}

class Mouse {
 public:
  explicit Mouse(const StepCall& call)
      : terminal_(static_cast<TerminalSurface&>(call.session.surface())), deadline_(call.deadline) {
    for (const Json& name : call.args.value("modifiers", Json::array())) {
      held_.control |= name == "Control";
      held_.alt |= name == "Alt";
      held_.shift |= name == "Shift";
    }
  }

  void move_to(const Json& place) {
    const tmux::Position to = position_of(terminal_, place, deadline_);
    terminal_.input([&](const Emulator& emulator) { return mouse_move_bytes(emulator, to, held_); },
                    deadline_);
  }

  // Down and up go as one piece of input: the program may exit on the first.
  void use(MouseButton button, std::initializer_list<bool> downs) {
    const auto encode = [&](const Emulator& emulator) {
      std::string bytes;
      for (const bool down : downs) {
        bytes += mouse_button_bytes(emulator, button, down, held_);
      }
      return bytes;
    };
    if (!terminal_.input(encode, deadline_)) {
      throw Broken("the program has not asked for mouse events. Turn its mouse support on");
    }
  }

 private:
  TerminalSurface& terminal_;
  Deadline deadline_;
  Key held_;
};

void use_mouse(const StepCall& call) {
  const Json& args = call.args;
  const MouseButton button = args.at("button") == "left"    ? MouseButton::left
                             : args.at("button") == "right" ? MouseButton::right
                                                            : MouseButton::middle;
  Mouse mouse(call);
  for (const char* action : {"click", "move", "drag", "scroll"}) {
    if (args.contains(action)) {
      mouse.move_to(args.at(action));
    }
  }
  for (int click = 0; args.contains("click") && click < args.at("count"); ++click) {
    mouse.use(button, {true, false});
  }
  const int notches = args.contains("scroll") ? args.at("by").get<int>() : 0;
  for (int notch = 0; notch < std::abs(notches); ++notch) {
    mouse.use(notches < 0 ? MouseButton::wheel_up : MouseButton::wheel_down, {true});
  }
  if (args.contains("drag")) {
    mouse.use(button, {true});
    mouse.move_to(args.at("to"));
    mouse.use(button, {false});
  }
}

Shape mouse_shape() {
  const Shape place = named("terminal place", []() -> const Shape& {
    static const Shape shared = place_shape();
    return shared;
  });
  return map({
                 {"click", place, "Press and release a button here"},
                 {"move", place, "Move the pointer here"},
                 {"drag", place, "Hold a button down from here, as far as `to`"},
                 {"to", place, "Where a drag ends"},
                 {"scroll", place, "Turn the wheel here"},
                 {"by", integer(), "Notches of the wheel; negative is up", "1"},
                 {"button", choice({"left", "middle", "right"}), "Of a click or a drag", "left"},
                 {"count", at_least(1), "How many clicks", "1"},
                 {"modifiers", list(choice({"Control", "Alt", "Shift"})), "Keys held meanwhile"},
             })
      .shorthand("click")
      .checked(one_of({"click", "move", "drag", "scroll"}))
      .checked([](const Json& args) {
        if (args.contains("drag") != args.contains("to")) {
          throw BadInput("`drag` and `to` go together");
        }
      });
}

// What the program would learn from the terminal that started the run must not reach it.
void pin_environment(Environment& env, const Json& own) {
  for (const char* name : {"TMUX", "TMUX_PANE", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "LINES",
                           "COLUMNS", "NO_COLOR", "COLORFGBG"}) {
    env.erase(name);
  }
  env["TERM"] = "tmux-256color";
  env["COLORTERM"] = "truecolor";
  env.emplace("LANG", "C.UTF-8");
  for (const auto& [name, value] : own.items()) {
    env[name] = plain_text(value);
  }
}

}  // namespace

Shape terminal_settings() {
  const Shape cells = size().checked(
      [](const Json& value) { check_terminal_size(value.at("width"), value.at("height")); });
  return map({
                 {"run", command(), "The program", required},
                 {"size", cells, "Columns and rows", "80x24"},
                 {"env", dict(text()), "Variables to set"},
                 {"cwd", text(), "Its folder, from `root`"},
             })
      .shorthand("run");
}

std::vector<Field> terminal_still_fields() {
  return {
      {"mask", list(place_shape()), "Cells to cover, which may then change"},
      {"cursor", boolean(), "Whether the cursor's place counts. It does, if unsaid"},
      {"rest", duration(), "How long the screen must stay the same while a timer is due: 1.1s"},
  };
}

std::vector<StepDefinition> terminal_steps() {
  return {as_input({"mouse", "Click, move, drag or scroll in a terminal",
                    StepDefinition::Needs::terminal, mouse_shape(), use_mouse})};
}

std::unique_ptr<Surface> open_terminal(Session& session, const Json& settings, Deadline deadline) {
  Command program = make_command(settings, session.workplace().start.root);
  pin_environment(program.env, settings.value("env", Json::object()));
  const Json& cells = settings.at("size");
  return std::make_unique<TerminalSurface>(program, cells.at("width"), cells.at("height"),
                                           Secrets(session.workplace().start.stage.secrets),
                                           deadline);
}

std::string tmux_version() {
  return tmux::version();
}

}  // namespace framegate
