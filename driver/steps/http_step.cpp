#include "steps/http_step.h"

#include <algorithm>

#include "async/output.h"
#include "base/encoding.h"
#include "base/text.h"
#include "client/mime.h"
#include "steps/checks.h"
#include "steps/client_pool.h"
#include "steps/figures.h"

namespace framegate {
namespace {

using namespace shape;

const std::map<std::string, std::string>& methods() {
  static const std::map<std::string, std::string> names = {
      {"get", "GET"},       {"post", "POST"}, {"put", "PUT"},        {"patch", "PATCH"},
      {"delete", "DELETE"}, {"head", "HEAD"}, {"options", "OPTIONS"}};
  return names;
}

// The body and its type.
std::pair<std::string, std::string> body_of(const Json& args, const fs::path& root) {
  if (args.contains("json")) {
    return {to_text(args.at("json")), "application/json"};
  }
  if (args.contains("file")) {
    const fs::path file = root / plain_text(args.at("file"));
    return {read_file(file), mime_type(file)};
  }
  if (args.contains("form")) {
    std::vector<std::string> pairs;
    for (const auto& [name, value] : args.at("form").items()) {
      pairs.push_back(percent_encode(name) + "=" + percent_encode(plain_text(value)));
    }
    return {join(pairs, "&"), "application/x-www-form-urlencoded"};
  }
  return {args.value("body", ""), args.contains("body") ? "text/plain; charset=utf-8" : ""};
}

HttpRequest request_of(const Json& args, const fs::path& root) {
  HttpRequest request{.follow_redirects = args.at("redirects")};
  for (const auto& [key, method] : methods()) {
    if (args.contains(key)) {
      request.method = method;
      request.url = args.at(key);
    }
  }
  const Json headers = args.value("headers", Json::object());
  for (const auto& [name, value] : headers.items()) {
    request.headers[lower_case(name)] = value;
  }
  auto [body, type] = body_of(args, root);
  request.body = std::move(body);
  if (!type.empty()) {
    request.headers.emplace("content-type", type);
  }
  return request;
}

void check_response(const Json& args, const std::string& name, const HttpResponse& response) {
  if (args.contains("status")) {
    const Json& allowed = args.at("status");
    if (std::find(allowed.begin(), allowed.end(), response.status) == allowed.end()) {
      throw Regression("{} gave status {}, and not one of {}{}", name, response.status,
                       to_text(allowed), excerpt(response.body));
    }
  } else if (response.status >= 400) {
    throw Broken("{} gave status {}{}", name, response.status, excerpt(response.body));
  }
  if (const auto fault = failed_check(args.value("response", Json::object()), response.body)) {
    throw Regression("the answer to {} {}{}", name, *fault, excerpt(response.body));
  }
}

void send_request(const StepCall& call) {
  const HttpRequest request = request_of(call.args, call.session.workplace().start.root);
  const HttpResponse response =
      ClientPool::of(call.session).http(ClientPool::name_in(call)).send(request, call.deadline);
  const std::string name = request.method + " " + shorten(request.url);
  check_response(call.args, name, response);
  save_values(call.args, "the answer to " + name, response.body, call.scope, response.headers);
  if (Timeline* timeline = timeline_of(call)) {
    note_span(*timeline, response.sent, response.finished);
    note_json(*timeline, response.body);
    timeline->figures["first_byte"] = to_ms(response.first_byte - response.sent);
    timeline->figures["response_bytes"] = response.body.size();
  }
}

Shape http_shape() {
  std::vector<Field> fields;
  std::vector<std::string> keys;
  for (const auto& [key, method] : methods()) {
    fields.push_back({key, url(), "The URL to " + method});
    keys.push_back(key);
  }
  return map(fields)
      .with({
          {"headers", dict(text()), "Of the request"},
          {"json", any(), "Send this as JSON"},
          {"form", dict(text()), "Send these fields as a form"},
          {"body", text(), "Send this text"},
          {"file", text(), "Send this file, from `root`"},
          {"redirects", boolean(), "Follow them", "true"},
          {"status", list(at_least(100)), "The statuses that pass; any under 400, if unsaid"},
          {"response", text_checks(), "Checks on the body of the answer"},
          ClientPool::name_field(),
          save_field(),
      })
      .shorthand("get")
      .checked(one_of(keys))
      .checked([](const Json& args) {
        if (args.count("json") + args.count("form") + args.count("body") + args.count("file") > 1) {
          throw BadInput("a request has one body: `json`, `form`, `body` or `file`");
        }
      });
}

}  // namespace

StepDefinition http_step() {
  return {.name = "http",
          .help = "Send a request. If it fails the run breaks; a failed check is a regression",
          .shape = http_shape(),
          .run = send_request,
          .declare = declare_saved};
}

}  // namespace framegate
