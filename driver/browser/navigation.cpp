#include "browser/page.h"
#include "client/address.h"

namespace framegate {

void Page::go_to(const std::string& url, Tab::Stage until, Deadline deadline) {
  std::string whole = url;
  if (url.find("://") == std::string::npos && !url.starts_with("about:") &&
      !url.starts_with("data:")) {
    const std::string base =
        tab().url().starts_with("http") ? tab().url() : settings().value("url", "");
    if (base.find("://") == std::string::npos) {
      throw Broken("'{}' is not a whole URL, and no page is open to take the rest from", url);
    }
    whole = resolve_url(base, url);
  }
  if (until != Tab::Stage::loaded) {
    frames_.prime(deadline);
  }
  const int count_before = tab().navigations();
  stamp_input(deadline);
  const ReplyPtr reply = tab().send("Page.navigate", {{"url", whole}});
  if (!reply->wait(deadline)) {
    throw Broken("{} did not answer in time", whole);
  }
  const std::string error = reply->get(deadline).value("errorText", "");
  if (error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE") {
    throw Broken("{} gave status {} and no page", whole, traffic().document_status());
  }
  if (!error.empty()) {
    throw Broken("cannot open {}", describe_failure({.url = whole, .error = error}));
  }
  await_navigation(count_before, until, deadline);
}

void Page::reload(Deadline deadline) {
  const int count_before = tab().navigations();
  tab().call("Page.reload", Json::object(), deadline);
  await_navigation(count_before, Tab::Stage::loaded, deadline);
}

void Page::go_back(Deadline deadline) {
  const Json history = tab().call("Page.getNavigationHistory", Json::object(), deadline);
  const size_t current = history.at("currentIndex");
  if (current == 0) {
    throw Broken("there is no page to go back to");
  }
  const int count_before = tab().navigations();
  tab().call("Page.navigateToHistoryEntry",
             {{"entryId", history.at("entries").at(current - 1).at("id")}}, deadline);
  await_navigation(count_before, Tab::Stage::loaded, deadline);
}

void Page::await_navigation(int count_before, Tab::Stage until, Deadline deadline) {
  Tab& front = tab();
  if (!front.wait_until(
          [&] { return front.navigations() > count_before && front.stage() >= until; }, deadline)) {
    const auto& pending = traffic().pending();
    throw Broken("{} did not load in time{}", front.url(),
                 pending.empty() ? "" : ": it still waits for " + pending.begin()->second.url);
  }
  if (!front.unreachable_url().empty()) {
    throw Broken("cannot open {}", front.unreachable_url());
  }
}

}  // namespace framegate
