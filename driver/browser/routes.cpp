#include "browser/routes.h"

#include <boost/beast/http/status.hpp>

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "browser/rewrite.h"
#include "client/mime.h"

namespace framegate {
namespace {

bool answers(const Json& route) {
  return route.contains("status") || route.contains("json") || route.contains("body") ||
         route.contains("file");
}

bool rewrites(const Json& route) {
  return route.contains("patch") || route.contains("replace") || route.contains("headers");
}

void set_headers(Json& list, const Json& headers) {
  for (const auto& entry : headers.items()) {
    list.erase(std::remove_if(list.begin(), list.end(),
                              [&](const Json& one) {
                                return lower_case(plain_text(one.at("name"))) ==
                                       lower_case(entry.key());
                              }),
               list.end());
    list.push_back({{"name", entry.key()}, {"value", entry.value()}});
  }
}

// What we answer for another origin is meant to be read.
Json open_headers(const Json& request) {
  const Json& asked = request.at("headers");
  Json list = Json::array();
  set_headers(
      list, {{"Access-Control-Allow-Origin", asked.value("Origin", "*")},
             {"Access-Control-Allow-Credentials", "true"},
             {"Access-Control-Allow-Methods", asked.value("Access-Control-Request-Method", "*")},
             {"Access-Control-Allow-Headers", asked.value("Access-Control-Request-Headers", "*")}});
  return list;
}

// Chromium closes its pipe on a message of 100 MiB.
std::string encode_body(const std::string& body) {
  constexpr size_t most_mib = 64;
  if (body.size() > most_mib << 20U) {
    throw BadInput("a route cannot answer with a body of more than {} MiB", most_mib);
  }
  return to_base64(body);
}

void fulfil(Tab& tab, Json params) {
  namespace http = boost::beast::http;
  // Without a phrase, Chromium refuses a status that it does not know.
  params["responsePhrase"] =
      std::string(http::obsolete_reason(http::int_to_status(params.at("responseCode"))));
  try {
    tab.call("Fetch.fulfillRequest", params, Deadline::never());
  } catch (const Refused& refusal) {
    if (std::string_view(refusal.what()).find("Invalid header") != std::string_view::npos) {
      throw BadInput("a route's answer is not valid: {}", refusal.what());
    }
  }
}

}  // namespace

std::vector<ReplyPtr> Routes::attach(Tab& tab) {
  tabs_[&tab] = tab.listen([this, &tab](const std::string& method, const Json& params) {
    if (method == "Fetch.requestPaused") {
      const bool answered =
          params.contains("responseStatusCode") || params.contains("responseErrorReason");
      spawn([=, this, &tab] { answered ? on_response(tab, params) : on_request(tab, params); });
    } else if (method == "page.socket") {
      ++relaying_;
      spawn([=, this, &tab] { on_socket(tab, params); });
    }
  });
  return routes_.empty() ? std::vector<ReplyPtr>() : update();
}

std::vector<ReplyPtr> Routes::add(const Json& route) {
  if (route.contains("file")) {
    read_file(root_ / plain_text(route.at("file")));  // so that this step is the one to fail
  }
  routes_.push_back(std::make_shared<Route>(Route{UrlGlob(route.at("url")), route}));
  return update();
}

std::vector<ReplyPtr> Routes::remove(const std::string& glob) {
  const auto latest = std::find_if(routes_.rbegin(), routes_.rend(),
                                   [&](const auto& route) { return route->glob.text() == glob; });
  if (latest == routes_.rend()) {
    throw Broken("no route has the url '{}'", glob);
  }
  (*latest)->settings.erase("hold");
  released_.notify();
  routes_.erase(std::next(latest).base());
  return update();
}

void Routes::release(const std::string& name) {
  size_t released = 0;
  for (const auto& route : routes_) {
    released += route->settings.value("hold", "") == name ? route->settings.erase("hold") : 0;
  }
  if (released == 0) {
    throw Broken("no route holds under the name '{}'", name);
  }
  released_.notify();
  sleep_until(Deadline::after(0s));  // what was held goes on before the next step
}

void Routes::check() const {
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

std::vector<ReplyPtr> Routes::update() {
  Json patterns = Json::array();
  Json expressions = Json::array();
  for (const auto& route : routes_) {
    patterns.push_back({{"urlPattern", route->glob.wildcard()}});
    expressions.push_back(route->glob.expression());
  }
  const std::string script = Tab::call_text("routeSockets", expressions);
  std::vector<ReplyPtr> replies;
  for (auto& [tab, subscription] : tabs_) {
    if (!tab->ended()) {
      // A later script overrules an earlier one, and this one also runs in the present documents.
      replies.push_back(tab->send("Page.addScriptToEvaluateOnNewDocument",
                                  {{"source", script}, {"runImmediately", true}}));
      replies.push_back(tab->send("Fetch.enable", {{"patterns", patterns}}));
      // Empties the memory cache, whose hits no route would see.
      for (const bool disabled : {true, false}) {
        replies.push_back(tab->send("Network.setCacheDisabled", {{"cacheDisabled", disabled}}));
      }
    }
  }
  return replies;
}

Routes::Chosen Routes::choose(const std::string& url, const std::string& method, bool counts) {
  Chosen chosen;
  for (auto at = routes_.rbegin(); at != routes_.rend(); ++at) {
    Route& route = **at;
    if (route.glob.matches(url) && route.uses < route.settings.value("times", route.uses + 1) &&
        lower_case(route.settings.value("method", method)) == lower_case(method)) {
      route.uses += counts ? 1 : 0;
      chosen.push_back(*at);
    }
  }
  return chosen;
}

void Routes::spawn(std::function<void()> work) {
  tasks_.remove_if([](const Task& task) { return task.done(); });
  tasks_.emplace_back([this, job = std::move(work)] {
    try {
      job();
    } catch (const BadInput&) {
      failure_ = std::current_exception();
    } catch (const Broken&) {
      return;  // the page gave the request up, or has gone
    }
  });
}

void Routes::hold_back(const Chosen& chosen, const std::string& request) {
  for (const auto& route : chosen) {
    if (route->settings.contains("hold")) {
      const auto mark = held_.insert(request);
      relaying_ -= request.empty() ? 1 : 0;
      released_.wait_until([&] { return !route->settings.contains("hold"); }, Deadline::never());
      relaying_ += request.empty() ? 1 : 0;
      held_.erase(mark);
    }
    if (route->settings.contains("delay")) {
      sleep_until(Deadline::after(from_ms(route->settings.at("delay"))));
    }
  }
}

Json Routes::answer(const Json& route, const Json& request) const {
  std::string body = route.value("body", "");
  std::string type = mime_type(split(plain_text(request.at("url")), '?').front());
  if (route.contains("json")) {
    body = to_text(route.at("json"));
    type = "application/json";
  } else if (route.contains("file")) {
    const fs::path file = root_ / plain_text(route.at("file"));
    body = read_file(file);
    type = mime_type(file);
  } else if (type == "application/octet-stream") {
    type = body.starts_with('<') ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
  }
  Json headers = open_headers(request);
  set_headers(headers, {{"Content-Type", type}});
  set_headers(headers, route.value("headers", Json::object()));
  return {{"responseCode", route.value("status", 200)},
          {"responseHeaders", headers},
          {"body", encode_body(body)}};
}

void Routes::on_request(Tab& tab, const Json& paused) {
  const Json& request = paused.at("request");
  const Json& asked = request.at("headers");
  const bool preflight = asked.contains("Access-Control-Request-Method");
  const Chosen chosen = choose(
      request.at("url"),
      preflight ? asked.at("Access-Control-Request-Method") : request.at("method"), !preflight);
  if (!preflight) {
    hold_back(chosen, paused.value("networkId", "unknown"));
  }
  Json params = {{"requestId", paused.at("requestId")}};
  for (const auto& route : chosen) {
    if (route->settings.value("fail", false)) {
      params["errorReason"] = "Failed";
      tab.send("Fetch.failRequest", params);
      return;
    }
    if (answers(route->settings)) {
      params.update(answer(preflight ? Json{{"status", 204}} : route->settings, request));
      fulfil(tab, params);
      return;
    }
  }
  if (!preflight &&
      std::ranges::any_of(chosen, [](const auto& one) { return rewrites(one->settings); })) {
    rewriting_[paused.at("requestId")] = chosen;
    params["interceptResponse"] = true;
  }
  tab.send("Fetch.continueRequest", params);
}

void Routes::on_response(Tab& tab, const Json& paused) {
  const auto chosen = rewriting_.extract(paused.at("requestId").get<std::string>());
  Json params = {{"requestId", paused.at("requestId")}};
  const int status = paused.value("responseStatusCode", 0);
  Json headers = paused.value("responseHeaders", Json::array());
  const bool endless = to_text(headers).find("text/event-stream") != std::string::npos;
  if (!chosen || status == 0 || status / 100 == 3 || endless) {
    tab.send("Fetch.continueRequest", params);
    return;
  }
  const Json got = tab.call("Fetch.getResponseBody", params, Deadline::never());
  std::string body = got.at("body");
  body = got.at("base64Encoded") ? from_base64(body) : body;
  for (auto route = chosen.mapped().rbegin(); route != chosen.mapped().rend(); ++route) {
    body = rewrite(body, (*route)->settings);
    set_headers(headers, (*route)->settings.value("headers", Json::object()));
  }
  set_headers(headers,
              {{"Content-Length", std::to_string(body.size())}, {"Content-Encoding", "identity"}});
  params.update(
      {{"responseCode", status}, {"responseHeaders", headers}, {"body", encode_body(body)}});
  fulfil(tab, params);
}

void Routes::on_socket(Tab& tab, const Json& event) {
  const bool opening = event.at("opening");
  const Chosen chosen = choose(event.at("url"), "GET", false);
  Json text = event.at("text");
  bool fail = false;
  for (auto at = chosen.rbegin(); at != chosen.rend(); ++at) {
    Route& route = **at;
    const bool fails = route.settings.value("fail", false);
    route.uses += opening == fails ? 1 : 0;  // a failing route counts sockets, the others messages
    fail = fail || fails;
    text = text.is_string() ? Json(rewrite(text, route.settings)) : text;
  }
  if (!opening) {
    hold_back(chosen, "");
  }
  --relaying_;
  tab.send("Runtime.evaluate",
           {{"contextId", event.at("context")},
            {"expression",
             Tab::call_text("deliver", {{"id", event.at("id")}, {"text", text}, {"fail", fail}})}});
}

}  // namespace framegate
