#include "browser/traffic.h"

#include "base/encoding.h"
#include "base/text.h"
#include "client/address.h"

namespace framegate {

Traffic::Traffic(Tab& tab)
    : tab_(tab),
      subscription_(
          tab.listen([this](const auto& method, const Json& params) { hear(method, params); })) {}

void Traffic::hear(const std::string& method, const Json& params) {
  if (method == "Page.frameDetached") {
    forget_frame(params.at("frameId"), "");
  } else if (method == "Page.frameNavigated") {
    const Json& frame = params.at("frame");
    forget_frame(frame.at("id"), frame.at("loaderId"));
    if (!frame.contains("parentId")) {
      unread_svgs_.clear();
      has_animated_svg_ = false;
      std::erase_if(failed_, [&](const Request& one) {
        return one.loader != plain_text(frame.at("loaderId"));
      });
    }
  } else if (method == "Network.requestWillBeSent") {
    Request request{params.at("request").at("url"), params.value("type", "Other"),
                    params.value("frameId", ""), params.at("loaderId")};
    // A worker's script ends in the worker's own session, and has no loader here.
    const bool endless = request.type == "EventSource" || request.type == "Media" ||
                         request.type == "Ping" || request.type == "Preflight";
    if (!endless && !request.loader.empty()) {
      pending_[params.at("requestId")] = std::move(request);
    }
  }
  const auto found = method.starts_with("Network.") ? pending_.find(params.value("requestId", ""))
                                                    : pending_.end();
  if (found == pending_.end()) {
    return;
  }
  Request& request = found->second;
  if (method == "Network.responseReceived") {
    constexpr int first_error = 400;
    request.status = params.at("response").at("status");
    if (request.type == "Document" && request.frame == tab_.id().target) {
      document_status_ = request.status;
    }
    if (request.status >= first_error) {
      failed_.push_back(request);
    }
    const Json& type = params.at("response").at("mimeType");
    if (request.type == "Image" && type == "image/svg+xml") {
      unread_svgs_.push_back(request);
    } else if (type == "text/event-stream") {
      pending_.erase(found);
    }
  } else if (method == "Network.loadingFinished") {
    const Instant ended(from_ms(params.at("timestamp").get<double>() * 1000));
    transfers_.emplace_back(ended, params.at("encodedDataLength"));
    pending_.erase(found);
  } else if (method == "Network.loadingFailed") {
    request.error = params.at("errorText");
    if (!params.value("canceled", false)) {
      failed_.push_back(request);
    }
    pending_.erase(found);
  }
}

// A document that goes takes its requests along, and no event says so.
void Traffic::forget_frame(const std::string& frame, const std::string& kept_loader) {
  std::erase_if(pending_, [&](const auto& entry) {
    const Request& request = entry.second;
    return (request.frame == frame || frame == tab_.id().target) && request.loader != kept_loader;
  });
}

bool Traffic::has_animated_svg(Deadline deadline) {
  for (const Request& image : std::exchange(unread_svgs_, {})) {
    try {
      const Json file = tab_.call("Page.getResourceContent",
                                  {{"frameId", image.frame}, {"url", image.url}}, deadline);
      const std::string text = file.at("content");
      has_animated_svg_ |=
          (file.at("base64Encoded") ? from_base64(text) : text).find("@keyframes") !=
          std::string::npos;
    } catch (const Refused&) {
      continue;  // the page has dropped it
    }
  }
  return has_animated_svg_;
}

double Traffic::bytes_between(Instant from, Instant until) const {
  double bytes = 0;
  for (const auto& [ended, size] : transfers_) {
    bytes += ended >= from && ended <= until ? size : 0;
  }
  return bytes;
}

std::string describe_failure(const Traffic::Request& request) {
  if (request.error.empty()) {
    return fmt::format("{} (status {})", shorten(request.url), request.status);
  }
  bool unreachable = false;
  for (const char* sign : {"NAME_", "DISCONNECTED", "UNREACHABLE", "CONNECTION_REFUSED"}) {
    unreachable = unreachable || request.error.find(sign) != std::string::npos;
  }
  return fmt::format("{} ({}){}", shorten(request.url), request.error,
                     unreachable ? network_hint(parse_address(request.url).host) : "");
}

}  // namespace framegate
