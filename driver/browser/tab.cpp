#include "browser/tab.h"

#include <algorithm>

#include "base/text.h"

namespace framegate {

std::string describe_exception(const Json& details) {
  for (const char* path : {"exception.description", "exception.value", "text"}) {
    if (const Json* words = find_path(details, path)) {
      const std::string text = plain_text(*words);
      return shorten(text.substr(0, text.find("\n    at ")), 500);
    }
  }
  return "an error";
}

Tab::Tab(DevTools& devtools, TabId id) : devtools_(devtools), id_(std::move(id)) {
  devtools_.listen(id_.session,
                   [this](const std::string& method, const Json& params) { hear(method, params); });
}

Tab::~Tab() {
  end("the page was closed");
}

void Tab::end(const std::string& cause) {
  if (!ended_) {
    ended_ = cause;
    devtools_.end_session(id_.session, cause);
    changed_.notify();
  }
}

ReplyPtr Tab::send(const std::string& method, const Json& params) {
  if (ended_) {
    throw Broken("{}", *ended_);
  }
  return devtools_.send(id_.session, method, params);
}

Json Tab::call(const std::string& method, const Json& params, Deadline deadline) {
  return send(method, params)->get(deadline);
}

Tab::Subscription Tab::listen(DevTools::Listener listener) {
  auto subscription = std::make_shared<DevTools::Listener>(std::move(listener));
  listeners_.remove_if([](const auto& one) { return one.expired(); });
  listeners_.push_back(subscription);
  return subscription;
}

bool Tab::wait_until(const std::function<bool()>& ready, Deadline deadline) {
  // No event comes from a page or a browser that has gone.
  constexpr Duration between_looks = 100ms;
  while (!changed_.wait_until([&] { return ready() || ended(); }, deadline.within(between_looks)) &&
         !deadline.passed()) {
  }
  if (const auto cause = ended()) {
    throw Broken("{}", *cause);
  }
  return ready();
}

void Tab::hear(const std::string& method, const Json& params) {
  if (method == "Runtime.bindingCalled") {
    Json told = parse_json(plain_text(params.at("payload")), "a message from the page");
    told["context"] = params.at("executionContextId");
    hear("page." + plain_text(told.at("kind")), told);
    return;
  }
  track_documents(method, params);
  track_navigation(method, params);
  for (const auto& weak : listeners_) {
    if (const Subscription listener = weak.lock()) {
      (*listener)(method, params);
    }
  }
  changed_.notify();
}

void Tab::track_documents(const std::string& method, const Json& params) {
  if (method == "Page.frameAttached") {
    parents_[params.at("frameId")] = params.at("parentFrameId");
  } else if (method == "Runtime.executionContextCreated") {
    const Json& context = params.at("context");
    if (context.at("auxData").value("isDefault", false)) {
      const std::string frame = context.at("auxData").at("frameId");
      std::erase_if(documents_, [&](const Document& one) { return one.frame == frame; });
      documents_.push_back({frame, parents_[frame], context.at("id"), context.at("uniqueId")});
    }
  } else if (method == "Runtime.executionContextDestroyed") {
    std::erase_if(documents_, [&](const Document& one) {
      return one.number == params.at("executionContextId");
    });
  } else if (method == "Runtime.executionContextsCleared") {
    documents_.clear();
  }
}

void Tab::track_navigation(const std::string& method, const Json& params) {
  if (method == "Page.frameNavigated" && !params.at("frame").contains("parentId")) {
    const Json& frame = params.at("frame");
    url_ = frame.at("url");
    unreachable_url_ = frame.value("unreachableUrl", "");
    stage_ = Stage::committed;
    ++navigations_;
  } else if (method == "Page.domContentEventFired" && stage_ == Stage::committed) {
    stage_ = Stage::parsed;
  } else if (method == "Page.loadEventFired") {
    stage_ = stage_ == Stage::requested ? stage_ : Stage::loaded;
  } else if (!params.contains("frameId") || plain_text(params.at("frameId")) != id_.target) {
    return;
  } else if (method == "Page.frameStartedLoading") {
    stage_ = Stage::requested;
  } else if (method == "Page.frameStoppedLoading") {
    stage_ = Stage::loaded;  // also where nothing came of the request, as with a download
  } else if (method == "Page.navigatedWithinDocument") {
    url_ = params.at("url");
    ++navigations_;
  }
}

std::vector<Document> Tab::documents(Deadline deadline) {
  const auto top = [&] { return std::ranges::find(documents_, id_.target, &Document::frame); };
  if (!wait_until([&] { return top() != documents_.end(); }, deadline)) {
    throw Broken("the page has no document");
  }
  std::vector<Document> ordered = {*top()};
  for (size_t at = 0; at < ordered.size(); ++at) {
    const std::string frame = ordered[at].frame;
    std::ranges::copy_if(documents_, std::back_inserter(ordered),
                         [&](const Document& one) { return one.parent == frame; });
  }
  return ordered;
}

const Document& Tab::parent_of(const Document& child) const {
  const auto parent = std::ranges::find(documents_, child.parent, &Document::frame);
  if (parent == documents_.end()) {
    throw DocumentGone();
  }
  return *parent;
}

std::string Tab::call_text(const std::string& function, const Json& argument) {
  return fmt::format("__framegate.{}({})", function, argument.is_null() ? "" : to_text(argument));
}

Json Tab::value_of(const std::string& method, const Json& params, Deadline deadline) {
  try {
    Json reply = call(method, params, deadline);
    if (reply.contains("exceptionDetails")) {
      throw Broken("{}", describe_exception(reply.at("exceptionDetails")));
    }
    return std::move(reply["result"]["value"]);
  } catch (const Refused& refusal) {
    const std::string words = lower_case(refusal.what());
    for (const char* sign : {"context", "navigated", "not find", "not found", "collected"}) {
      if (words.find(sign) != std::string::npos) {
        throw DocumentGone(words.find("uniquecontextid not found") != std::string::npos);
      }
    }
    throw;
  }
}

Json Tab::invoke(const Document& document, const std::string& function, const Json& argument,
                 Deadline deadline) {
  return value_of("Runtime.evaluate",
                  {{"expression", call_text(function, argument)},
                   {"uniqueContextId", document.context},
                   {"returnByValue", true},
                   {"awaitPromise", true}},
                  deadline);
}

Json Tab::invoke_top(const std::string& function, const Json& argument, Deadline deadline) {
  // Chromium holds a call while a navigation is under way, and then finds its document gone.
  while (true) {
    try {
      return invoke(documents(deadline).front(), function, argument, deadline);
    } catch (const DocumentGone& gone) {
      if (!gone.before_the_call || deadline.passed()) {
        throw;
      }
    }
  }
}

Json Tab::invoke_on_frame(const Document& child, const std::string& function, const Json& argument,
                          Deadline deadline) {
  if (!frame_elements_.contains(child.context)) {
    try {
      const Json owner = call("DOM.getFrameOwner", {{"frameId", child.frame}}, deadline);
      const Json node = call("DOM.resolveNode",
                             {{"backendNodeId", owner.at("backendNodeId")},
                              {"executionContextId", parent_of(child).number}},
                             deadline);
      frame_elements_[child.context] = node.at("object").at("objectId");
    } catch (const Refused&) {
      throw DocumentGone();
    }
  }
  const std::string& element = frame_elements_.at(child.context);
  return value_of(
      "Runtime.callFunctionOn",
      {{"objectId", element},
       {"functionDeclaration", fmt::format("(...given) => __framegate.{}(...given)", function)},
       {"arguments", Json::array({{{"objectId", element}}, {{"value", argument}}})},
       {"returnByValue", true}},
      deadline);
}

}  // namespace framegate
