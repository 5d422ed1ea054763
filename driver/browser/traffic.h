#pragma once

#include "browser/tab.h"

namespace framegate {

// What a tab has asked of the network.
class Traffic {
 public:
  struct Request {
    std::string url;
    std::string type;  // as the protocol names it: "Document", "Image", "Fetch"
    std::string frame;
    std::string loader;
    int status = 0;
    std::string error;
  };

  explicit Traffic(Tab& tab);

  // By request id. Those that never end by design, such as event streams, are left out.
  const std::map<std::string, Request>& pending() const { return pending_; }

  // Of the present document.
  const std::vector<Request>& failed() const { return failed_; }
  int document_status() const { return document_status_; }

  // Whether one of its SVG images has a CSS animation, which no script or setting can stop.
  bool has_animated_svg(Deadline deadline);

  double bytes_between(Instant from, Instant until) const;

 private:
  void hear(const std::string& method, const Json& params);
  void forget_frame(const std::string& frame, const std::string& kept_loader);

  Tab& tab_;
  std::map<std::string, Request> pending_;
  std::vector<Request> failed_;
  int document_status_ = 0;
  std::vector<Request> unread_svgs_;
  bool has_animated_svg_ = false;
  std::vector<std::pair<Instant, double>> transfers_;
  Tab::Subscription subscription_;
};

// Such as "http://host/a.woff2 (status 404)", with advice where the fence was in the way.
std::string describe_failure(const Traffic::Request& request);

}  // namespace framegate
