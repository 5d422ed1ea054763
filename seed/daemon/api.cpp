#include "daemon/api.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/error.h"

namespace switchyard {
namespace {

constexpr const char* json_type = "application/json";
constexpr int largest_terminal = 1000;
constexpr size_t recent_sessions = 20;

std::vector<std::string> segments(const std::string& path) {
  std::vector<std::string> parts;
  std::istringstream input(path);
  for (std::string part; std::getline(input, part, '/');) {
    if (!part.empty()) {
      parts.push_back(part);
    }
  }
  return parts;
}

/// A request's method and path with the ids taken out: `PATCH /v1/sessions/*/tabs/*`.
struct Route {
  std::string shape;
  std::string session;
  std::string tab;

  explicit Route(const Request& request) : shape(request.method + " ") {
    std::string previous;
    for (const std::string& part : segments(request.path)) {
      const bool is_id = previous == "sessions" || previous == "tabs";
      if (is_id) {
        (previous == "sessions" ? session : tab) = part;
      }
      previous = is_id ? "*" : part;
      shape += "/" + previous;
    }
  }
};

Response json_response(const Json& body, unsigned status = 200) {
  return {status, json_type, serialise(body)};
}

Response error_response(Fault fault, const std::string& message) {
  return json_response({{"error", message}}, static_cast<unsigned>(fault));
}

}  // namespace

Api::Api(Sessions& sessions, Turns& turns, std::filesystem::path web_root)
    : sessions_(sessions), turns_(turns), web_root_(std::move(web_root)) {
  sessions_.observe([this](const std::string& event, const std::string& id) {
    const Json message{
        {"type", event}, {"session", id}, {"revision", sessions_.store().revision()}};
    event_clients_.send(Frame::text, serialise(message));
  });
}

Response Api::respond(const Request& request) {
  try {
    return route(request);
  } catch (const Error& error) {
    return error_response(error.fault(), error.what());
  } catch (const Json::exception& error) {
    return error_response(Fault::invalid, error.what());
  } catch (const std::exception& error) {
    return error_response(Fault::internal, error.what());
  }
}

Response Api::route(const Request& request) {
  if (request.method == "GET" && !request.path.starts_with("/v1/")) {
    return web_file(request.path);
  }
  const Route route(request);
  const Json body = request.body.empty() ? Json::object() : Json::parse(request.body);
  if (route.shape == "GET /v1/health") {
    return json_response({{"status", "ready"},
                          {"revision", sessions_.store().revision()},
                          {"sessions", sessions_.store().sessions().size()}});
  }
  if (route.shape == "GET /v1/snapshot") {
    return {200, json_type, snapshot()};
  }
  if (route.shape == "GET /v1/stats") {
    return json_response({{"stages", turns_.totals()}});
  }
  if (route.shape == "POST /v1/turns") {
    return json_response(turns_.begin(body.at("prompt"), body.value("session", "")), 202);
  }
  if (route.shape == "POST /v1/sessions") {
    const NewSession wanted{body.at("name"), body.value("project", "scratch"),
                            body.value("branch", "main"), body.value("program", "shell")};
    return json_response(sessions_.create(wanted), 201);
  }
  if (route.shape == "DELETE /v1/sessions/*") {
    sessions_.remove(route.session);
    return json_response(Json::object());
  }
  if (route.shape == "GET /v1/sessions/*/tabs/*/transcript") {
    return {200, "text/plain; charset=utf-8",
            sessions_.transcripts().tail(sessions_.get(route.session).id, route.tab)};
  }
  if (route.shape == "GET /v1/sessions/*") {
    return json_response(sessions_.get(route.session));
  }
  return json_response(sessions_.get(change_session(request, body)));
}

std::string Api::change_session(const Request& request, const Json& body) {
  const auto [shape, id, tab] = Route(request);
  if (shape == "PATCH /v1/sessions/*") {
    sessions_.rename(id, body.at("name"));
  } else if (shape == "POST /v1/sessions/*/start") {
    sessions_.start(id);
  } else if (shape == "POST /v1/sessions/*/stop") {
    sessions_.stop(id);
  } else if (shape == "POST /v1/sessions/*/tabs") {
    sessions_.open_tab(id, body.at("program"));
  } else if (shape == "PATCH /v1/sessions/*/tabs/*") {
    sessions_.rename_tab(id, tab, body.at("name"));
  } else if (shape == "DELETE /v1/sessions/*/tabs/*") {
    sessions_.close_tab(id, tab);
  } else {
    throw Error(Fault::not_found, "There is no route " + shape + ".");
  }
  return id;
}

const std::string& Api::snapshot() {
  const Store& store = sessions_.store();
  if (snapshot_revision_ != store.revision()) {
    snapshot_ = serialise({{"revision", store.revision()},
                           {"programs", sessions_.programs()},
                           {"sessions", store.sessions()}});
    snapshot_revision_ = store.revision();
  }
  return snapshot_;
}

Response Api::web_file(const std::string& path) const {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".svg", "image/svg+xml"}};
  // The client is one flat folder, so no path can lead out of it.
  const auto parts = segments(path);
  const auto file = web_root_ / (parts.empty() ? "index.html" : parts.front());
  const auto type = types.find(file.extension());
  const std::ifstream input(file);
  if (parts.size() > 1 || type == types.end() || !input) {
    throw Error(Fault::not_found, "There is no such file.");
  }
  std::ostringstream contents;
  contents << input.rdbuf();
  return {200, type->second, std::move(contents).str()};
}

Socket::Receiver Api::connect(const Request& request, const std::shared_ptr<Socket>& socket) {
  const Route route(request);
  if (route.shape == "GET /v1/events") {
    event_clients_.add(socket);
    socket->send(Frame::text,
                 serialise({{"type", "hello"}, {"revision", sessions_.store().revision()}}));
    return [this, client = std::weak_ptr(socket)](Frame, std::string_view message) {
      const Json answer = answer_event_client(Json::parse(message), client);
      client.lock()->send(Frame::text, serialise(answer));
    };
  }
  if (route.shape != "GET /v1/sessions/*/tabs/*/terminal") {
    throw Error(Fault::not_found, "There is no such socket.");
  }
  sessions_.watch(route.session, route.tab, socket);
  return [this, route](Frame frame, std::string_view message) {
    TmuxSession* terminal = sessions_.terminal(route.session);
    if (terminal == nullptr) {
      return;
    }
    if (frame == Frame::binary) {
      terminal->type(route.tab, message);
    } else {
      const Json size = Json::parse(message);
      terminal->resize(route.tab, std::clamp(size.at("columns").get<int>(), 1, largest_terminal),
                       std::clamp(size.at("rows").get<int>(), 1, largest_terminal));
    }
  };
}

Json Api::answer_event_client(const Json& message, const std::weak_ptr<Socket>& socket) {
  const std::string type = message.at("type");
  Json answer{{"id", message.value("id", Json())}};
  if (type == "ping") {
    answer["type"] = "pong";
  } else if (type == "subscribe") {
    turns_.subscribe(socket);
    answer["type"] = "subscribed";
  } else if (type == "recent") {
    const auto& all = sessions_.store().sessions();
    const auto count = static_cast<ptrdiff_t>(std::min(all.size(), recent_sessions));
    answer["type"] = "sessions";
    answer["sessions"] = std::vector(all.rbegin(), std::next(all.rbegin(), count));
  } else {
    answer["type"] = "error";
    answer["error"] = "There is no message type " + type + ".";
  }
  return answer;
}

}  // namespace switchyard
