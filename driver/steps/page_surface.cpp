#include "steps/page_surface.h"

#include "base/text.h"
#include "browser/browser_pool.h"
#include "browser/conditions.h"
#include "browser/input.h"
#include "browser/still.h"
#include "browser/timing.h"
#include "browser/trace.h"

namespace framegate {
namespace {

BrowserPool& pool_of(const Start& start, Belongings& shared) {
  return shared.get<BrowserPool>(start.chromium);
}

PageOptions options_of(Session& session, Json settings) {
  const Assignment& assignment = session.assignment();
  if (assignment.cpu_throttle > 1) {
    settings["cpu_throttle"] = settings.value("cpu_throttle", 1.0) * assignment.cpu_throttle;
  }
  PageOptions options{.settings = settings,
                      .root = session.workplace().start.root,
                      // The same in every sample, so that all samples run the same page.
                      .takes_stills = !assignment.scenario.stills.empty(),
                      .note = [&session](const std::string& text) { session.observe(Note{text}); }};
  if (settings.contains("login")) {
    const auto& logins = session.workplace().shared.get<Logins>().by_name;
    const auto login = logins.find(settings.at("login"));
    if (login == logins.end()) {
      throw Broken("no fixture has saved the login {}", to_text(settings.at("login")));
    }
    options.login = login->second;
  }
  return options;
}

class PageSurface : public Surface {
 public:
  PageSurface(Session& session, const Json& settings, Deadline deadline)
      : page(pool_of(session.workplace().start, session.workplace().shared).lease(deadline),
             options_of(session, settings), deadline),
        session_(session) {
    const Assignment& assignment = session.assignment();
    if (assignment.scenario.metrics.empty()) {
      page.browser().prepare_next_tab();
    } else {
      page.frames().prime(deadline);  // or what shifts before `load` would never be drawn
    }
    if (assignment.profile) {
      begin_trace(page, deadline);
    }
    if (settings.contains("url")) {
      page.go_to(settings.at("url"), Tab::Stage::loaded, deadline);
    }
  }

  Page page;

  void press(const Key& key, Deadline deadline) override { press_key(page, key, deadline); }

  void type(const std::string& text, Deadline deadline) override {
    for (const std::string& character : characters(text)) {
      const std::string named = character == "\n" ? "Enter" : "Tab";
      press_key(page, character == "\n" || character == "\t" ? parse_key(named) : Key{character},
                deadline);
    }
  }

  void paste(const std::string& text, Deadline deadline) override {
    page.stamp_input(deadline);
    for (const Document& document : page.tab().documents(deadline)) {
      if (page.tab().invoke(document, "paste", text, deadline)) {
        insert_text(page, text, deadline);
        return;
      }
    }
  }

  void resize(int width, int height, Deadline deadline) override {
    page.emulate({{"viewport", {{"width", width}, {"height", height}}}}, deadline);
  }

  std::optional<std::string> await(const Json& condition, Deadline deadline) override {
    return await_condition(page, condition, deadline);
  }

  Capture still(const Json& args, Deadline deadline) override {
    const auto& hashes = session_.assignment().golden_hashes;
    const auto known = hashes.find(args.at("name"));
    return take_still(
        page, args, known == hashes.end() ? std::nullopt : std::optional(known->second), deadline);
  }

  std::unique_ptr<Watch> watch(const std::vector<Probe>& probes, Deadline deadline) override {
    return watch_page(page, probes, deadline);
  }

  void finish() override {
    page.routes().check();
    if (session_.assignment().profile) {
      session_.observe(Attachment{"trace.json", end_trace(page, Deadline::after(60s))});
    }
    if (const auto& error = page.first_uncaught();
        error && page.settings().at("page_errors") == "fail") {
      throw Regression("uncaught in the page: {}", *error);
    }
  }

  std::optional<Attachment> last_screen() override {
    try {
      return Attachment{"last-screen.png", shoot_viewport(page, Deadline::after(2s))};
    } catch (const Broken&) {
      return std::nullopt;
    }
  }

 private:
  Session& session_;
};

}  // namespace

void prepare_browsers(const Start& start, Belongings& shared, Renderer& renderer) {
  const Deadline deadline = Deadline::after(60s);
  BrowserPool& pool = pool_of(start, shared);
  pool.launch(start.browsers, deadline);
  const std::shared_ptr<Browser> browser = pool.lease(deadline);
  renderer.parts["chromium"] = browser->version();
  renderer.parts["capture"] = browser->controls_frames() ? "begin-frame" : "screenshot";
}

void quiet_browsers(const Workplace& workplace, Deadline deadline) {
  pool_of(workplace.start, workplace.shared).finish_chores(deadline);
}

std::unique_ptr<Surface> open_page(Session& session, const Json& settings, Deadline deadline) {
  return std::make_unique<PageSurface>(session, settings, deadline);
}

Page& page_of(const StepCall& call) {
  return dynamic_cast<PageSurface&>(call.session.surface()).page;
}

}  // namespace framegate
