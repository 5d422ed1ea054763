#include "steps/page_steps.h"

#include "base/text.h"
#include "steps/page_shapes.h"
#include "steps/page_surface.h"

namespace framegate {
namespace {

using namespace shape;
constexpr auto needs_page = StepDefinition::Needs::page;

void go_to(const StepCall& call) {
  static const std::map<std::string, Tab::Stage> stages = {
      {"load", Tab::Stage::loaded}, {"dom", Tab::Stage::parsed}, {"commit", Tab::Stage::committed}};
  page_of(call).go_to(call.args.at("url"), stages.at(call.args.at("until")), call.deadline);
}

void evaluate(const StepCall& call) {
  Page& page = page_of(call);
  page.frames().prime(call.deadline);  // the script may wait for a frame
  const bool saves = call.args.contains("save");
  try {
    const Json value = page.tab().invoke_top(
        "evaluate", {{"source", call.args.at("js")}, {"wanted", saves}}, call.deadline);
    if (saves) {
      call.scope.set(call.args.at("save"), value);
    }
  } catch (const DocumentGone& gone) {
    // A script may well navigate.
    if (saves || gone.before_the_call) {
      throw;
    }
  }
}

void drop_sockets(const StepCall& call) {
  Page& page = page_of(call);
  const std::string expression = UrlGlob(call.args).expression();
  for (int dropped = 0;; page.frames().await_next(call.deadline)) {
    for (const Document& document : page.tab().documents(call.deadline)) {
      dropped += page.tab().invoke(document, "dropSockets", expression, call.deadline).get<int>();
    }
    if (dropped > 0) {
      return;
    }
    if (call.deadline.passed()) {
      throw Broken("no open WebSocket matches {}", to_text(call.args));
    }
  }
}

void audit(const StepCall& call) {
  Tab& tab = page_of(call).tab();
  Json settings = call.args;
  settings.erase("during");
  if (settings.contains("ids")) {
    for (Json& id : settings.at("ids")) {
      id = plain_text(id);
    }
  }
  std::vector<std::string> faults = tab.invoke_top("beginAudit", settings, call.deadline);
  if (faults.empty()) {
    call.run(call.args.at("during"));
    page_of(call).frames().draw(Deadline::after(call.timeout));
    faults = tab.invoke_top("endAudit", nullptr, Deadline::after(call.timeout));
  }
  if (!faults.empty()) {
    throw Regression("{}", join(faults, "; "));
  }
}

Shape audit_shape() {
  const Shape target = named("target", page_target);
  return map({{"rows", target, "All rows. The same nodes must be there afterwards", required},
              {"unchanged", target, "Those in which nothing may be written: all, if unsaid"},
              {"count", at_least(1), "How many unchanged rows there must be"},
              {"id", text(), "An attribute that must tell the rows apart"},
              {"ids", any(), "The list of values that it must have, such as a saved one"},
              {"during", steps(), "What to watch", required}})
      .checked([](const Json& args) {
        if (args.contains("ids") && !args.contains("id")) {
          throw BadInput("`ids` goes with `id`, the attribute that holds them");
        }
      });
}

}  // namespace

std::vector<StepDefinition> page_steps() {
  return {
      {"goto", "Open a URL, or a path from the present page", needs_page,
       map({{"url", url(), "Where to go", required},
            {"until", choice({"load", "dom", "commit"}), "What ends the step", "load"}})
           .shorthand("url"),
       go_to},
      {"reload", "Load the page again", needs_page, map({}),
       [](const StepCall& call) { page_of(call).reload(call.deadline); }},
      {"back", "Go back one page", needs_page, map({}),
       [](const StepCall& call) { page_of(call).go_back(call.deadline); }},
      {"eval", "Run JavaScript in the page, and wait for its promise", needs_page,
       map({{"js", script(), "An expression, statements or a function", required},
            {"save", text(), "The name to save its result under"}})
           .shorthand("js"),
       evaluate,
       [](const Json& args, Declarations& declared) {
         if (args.contains("save")) {
           declared.saved.push_back(args.at("save"));
         }
       }},
      {"emulate", "Change settings of the open page", needs_page, map(emulation_fields()),
       [](const StepCall& call) { page_of(call).emulate(call.args, call.deadline); }},
      {"cookies", "Set cookies", needs_page, cookies_shape(),
       [](const StepCall& call) { page_of(call).set_cookies(call.args, call.deadline); }},
      {"save_login", "In a fixture: keep the cookies and storage under a name, for `browser.login`",
       needs_page, text(),
       [](const StepCall& call) {
         const Json login = page_of(call).save_login(call.deadline);
         call.session.workplace().shared.get<Logins>().by_name[call.args] = login;
       },
       [](const Json& name, Declarations& declared) { declared.logins.push_back(name); }},
      {"route", "Answer, change, delay, hold or fail requests and WebSocket messages from now on",
       needs_page, named("route", page_route),
       [](const StepCall& call) {
         await_all(page_of(call).routes().add(call.args), call.deadline);
       }},
      {"unroute", "Take away the latest route with this `url`", needs_page, text(),
       [](const StepCall& call) {
         await_all(page_of(call).routes().remove(call.args), call.deadline);
       }},
      as_input({"release", "Let go of what a route holds under this name", needs_page, text(),
                [](const StepCall& call) {
                  page_of(call).stamp_input(call.deadline);
                  page_of(call).routes().release(call.args);
                }}),
      {"drop", "End the WebSockets that match a glob, as a lost connection would", needs_page,
       text(), drop_sockets},
      {"dialog", "Say how to answer the next `alert`, `confirm` or `prompt`", needs_page,
       map({{"answer", choice({"accept", "dismiss"}), "Which button", "accept"},
            {"text", text(), "What to type into a prompt"}})
           .shorthand("answer"),
       [](const StepCall& call) {
         Json answer = call.args;
         answer["accept"] = call.args.at("answer") == "accept";
         page_of(call).expect_dialog(answer);
       }},
      {"popup", "Wait for a new window or tab, run steps in it, and come back", needs_page, steps(),
       [](const StepCall& call) {
         page_of(call).in_popup([&] { call.run(call.args); }, call.deadline);
       }},
      {"audit", "Check that an update keeps its rows, and leaves unchanged ones alone", needs_page,
       audit_shape(), audit},
  };
}

}  // namespace framegate
