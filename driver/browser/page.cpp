#include "browser/page.h"

#include "base/moment.h"
#include "base/text.h"
#include "browser/emulation.h"
#include "client/address.h"

namespace framegate {

std::string_view page_script();

void await_all(const std::vector<ReplyPtr>& replies, Deadline deadline) {
  for (const ReplyPtr& reply : replies) {
    reply->get(deadline);
  }
}

Page::ContextOwner::~ContextOwner() {
  browser.on_event = nullptr;
  browser.close_context(first.context);
}

Page::Page(std::shared_ptr<Browser> browser, PageOptions options, Deadline deadline)
    : browser_(std::move(browser)),
      options_(std::move(options)),
      context_{*browser_, browser_->take_tab(deadline)},
      routes_(options_.root),
      frames_(*browser_) {
  for (const Json& route : settings().value("routes", Json::array())) {
    routes_.add(route);
  }
  const std::vector<ReplyPtr> setup = adopt(context_.first);
  front_.push_back(&tabs_.back());
  frames_.show(tab());
  browser_->on_event = [this](const auto& method, const Json& params) {
    hear_browser(method, params);
  };
  if (!options_.login.is_null()) {
    browser_->devtools()
        .send("", "Storage.setCookies",
              {{"cookies", options_.login.at("cookies")},
               {"browserContextId", context_.first.context}})
        ->get(deadline);
  }
  if (settings().contains("cookies")) {
    set_cookies(settings().at("cookies"), deadline);
  }
  await_all(setup, deadline);
}

Page::~Page() {
  browser_->on_event = nullptr;
}

std::string Page::first_script() const {
  Json clock = settings().value("clock", Json());
  if (!clock.is_null()) {
    clock["at"] = parse_moment(clock.at("at"));
  }
  const Json setup = {{"clock", clock},
                      {"seed", settings().value("random_seed", Json())},
                      {"takesStills", options_.takes_stills},
                      {"maySkip", settings().at("fast_forward")},
                      {"blockWorkers", settings().at("service_workers") == "block"}};
  return std::string(page_script()) + Tab::call_text("configure", setup);
}

// Sends without waiting, since a pop-up stands still until it has all of this.
std::vector<ReplyPtr> Page::adopt(const TabId& id) {
  OpenTab& open = tabs_.emplace_back(browser_->devtools(), id);
  Tab& tab = open.tab;
  open.subscription = tab.listen(
      [this, &tab](const auto& method, const Json& params) { hear_tab(tab, method, params); });
  std::vector<ReplyPtr> replies = {
      tab.send("Page.enable"), tab.send("Runtime.enable"),
      tab.send("Runtime.addBinding", {{"name", "__framegateTell"}}),
      tab.send("Network.enable", {{"maxTotalBufferSize", 0}, {"maxPostDataSize", 1}}),
      tab.send("Page.addScriptToEvaluateOnNewDocument",
               {{"source", first_script()}, {"runImmediately", true}})};
  storage_.attach(tab);
  const auto add = [&](const std::vector<ReplyPtr>& more) {
    replies.insert(replies.end(), more.begin(), more.end());
  };
  for (const Json& script : settings().value("init_script", Json::array())) {
    replies.push_back(tab.send("Page.addScriptToEvaluateOnNewDocument", {{"source", script}}));
  }
  add(emulate_all(tab, settings(), browser_->user_agent()));
  add(routes_.attach(tab));
  return replies;
}

void Page::hear_browser(const std::string& method, const Json& params) {
  if (method == "Target.attachedToTarget") {
    const Json& info = params.at("targetInfo");
    const TabId id{info.value("browserContextId", ""), info.at("targetId"), params.at("sessionId")};
    if (id.context == context_.first.context) {
      adopt(id);
      popups_.push_back(&tabs_.back());
      popup_opened_.notify();
    }
    browser_->devtools().send(id.session, "Runtime.runIfWaitingForDebugger");
  } else if (method == "Target.detachedFromTarget") {
    for (OpenTab& open : tabs_) {
      if (open.tab.id().session == plain_text(params.at("sessionId"))) {
        open.tab.end("the page has closed");
      }
    }
  }
}

void Page::hear_tab(Tab& tab, const std::string& method, const Json& params) {
  if (method == "Runtime.exceptionThrown") {
    const Json& details = params.at("exceptionDetails");
    const std::string url = details.value("url", "");
    const std::string error =
        describe_exception(details) +
        (url.empty() ? ""
                     : fmt::format(" at {}:{}", shorten(url), details.value("lineNumber", 0) + 1));
    first_uncaught_ = first_uncaught_.value_or(error);
    note("uncaught in the page: " + error);
  } else if (method == "Runtime.consoleAPICalled") {
    // Chromium keeps all that was logged alive for us.
    constexpr int most_kept = 1000;
    if (++logged_ % most_kept == 0) {
      tab.send("Runtime.discardConsoleEntries");
    }
  } else if (method == "page.blockedWorker") {
    note("blocked a service worker; if the app waits for it, set `service_workers: allow`");
  } else if (method == "Page.javascriptDialogOpening") {
    const std::string type = params.at("type");
    Json answer = {{"accept", type == "alert" || type == "beforeunload"}};
    if (!dialog_answers_.empty()) {
      answer = dialog_answers_.front();
      dialog_answers_.pop_front();
    } else if (type != "beforeunload") {
      note(fmt::format("dismissed the {} {}; a `dialog` step before it would answer", type,
                       shorten(to_text(params.at("message")))));
    }
    tab.send("Page.handleJavaScriptDialog",
             {{"accept", answer.at("accept")},
              {"promptText", answer.value("text", params.value("defaultPrompt", ""))}});
  }
}

void Page::stamp_input(Deadline deadline) {
  if (measuring && !first_input) {
    frames_.await_gap(deadline);
    first_input = Clock::now();
  }
}

void Page::note(const std::string& text) {
  constexpr size_t most_notes = 50;
  if (notes_.size() < most_notes && notes_.insert(text).second) {
    options_.note(text);
  }
}

void Page::emulate(const Json& changes, Deadline deadline) {
  options_.settings.update(changes);
  await_all(emulate_changes(tab(), settings(), changes), deadline);
  // The page hears of it in its next frame.
  if (tab().navigations() > 0) {
    frames_.draw(deadline);
  }
}

void Page::set_cookies(const Json& cookies, Deadline deadline) {
  const std::string url =
      tab().url().starts_with("http") ? tab().url() : settings().value("url", "");
  const std::string host = url.starts_with("http") ? parse_address(url).host : "127.0.0.1";
  Json list = Json::array();
  for (const auto& [name, given] : cookies.items()) {
    const Json cookie = cookies.is_object() ? Json{{"name", name}, {"value", given}} : given;
    list.push_back({{"name", cookie.at("name")},
                    {"value", cookie.at("value")},
                    {"domain", cookie.value("domain", host)},
                    {"path", cookie.value("path", "/")},
                    {"httpOnly", cookie.value("http_only", false)},
                    {"secure", cookie.value("secure", false)}});
  }
  tab().call("Network.setCookies", {{"cookies", list}}, deadline);
}

Json Page::save_login(Deadline deadline) {
  Json cookies = browser_->devtools()
                     .send("", "Storage.getCookies", {{"browserContextId", context_.first.context}})
                     ->get(deadline)
                     .at("cookies");
  return {{"cookies", cookies},
          {"stores", Json::array({tab().invoke_top("storage", nullptr, deadline)})}};
}

void Page::in_popup(const std::function<void()>& steps, Deadline deadline) {
  if (!popup_opened_.wait_until([&] { return !popups_.empty(); }, deadline)) {
    throw Broken("no pop-up has opened");
  }
  const auto bring_to_front = [&] {
    frames_.await_gap(Deadline::after(deadline.left() + 1s));
    frames_.show(tab());
    tab().send("Page.bringToFront");
  };
  front_.push_back(popups_.front());
  popups_.pop_front();
  bring_to_front();
  // One that the opener writes into never navigates.
  tab().wait_until([&] { return tab().navigations() > 0; }, deadline.within(200ms));
  tab().wait_until([&] { return tab().stage() == Tab::Stage::loaded; }, deadline);
  steps();
  front_.pop_back();
  bring_to_front();
}

}  // namespace framegate
