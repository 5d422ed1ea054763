#include "browser/browser.h"

#include <csignal>

#include "base/text.h"

namespace framegate {
namespace {

constexpr Duration time_to_open = 60s;

}  // namespace

std::unique_ptr<Browser> Browser::launch(const std::string& program, Deadline deadline) {
  static LaunchMode known{.sandbox = ::geteuid() != 0};
  bool has_crashed = false;
  for (LaunchMode mode = known;; known = mode) {
    auto browser = std::make_unique<Browser>(program, mode);
    try {
      browser->greet(deadline);
      if (!mode.begin_frame || browser->can_begin_frames(deadline)) {
        return browser;
      }
      mode.begin_frame = false;
    } catch (const Broken&) {
      // A start that crashes has seen nothing of the app, so another hides no regression.
      const std::optional<Exit> exit = browser->process_->wait(Deadline::after(0s));
      // Podman lets Chromium make the sandbox's namespaces, and then refuses its chroot.
      if (mode.sandbox && mentions(browser->log_.text(), {"sandbox", "chroot"})) {
        mode.sandbox = false;
      } else if (!exit || exit->signal == 0 || std::exchange(has_crashed, true)) {
        throw;
      }
    }
  }
}

Browser::Browser(const std::string& program, LaunchMode mode) : mode_(mode) {
  if (program.empty()) {
    throw Broken("Chromium was not found; `framegate doctor` says what to install");
  }
  Pipe commands = make_pipe();
  Pipe replies = make_pipe();
  Command command{.argv = launch_flags(mode, profile_.path()),
                  .descriptors = {{1, log_.descriptor()},
                                  {2, log_.descriptor()},
                                  {3, commands.read_end.get()},
                                  {4, replies.write_end.get()}}};
  command.argv.insert(command.argv.begin(), program);
  process_.emplace(command);
  devtools_.emplace(std::move(replies.read_end), std::move(commands.write_end), [this] {
    const std::optional<Exit> exit = process_->wait(Deadline::after(1s));
    return fmt::format("Chromium {}{}", exit ? exit->describe() : "closed its pipe",
                       excerpt(log_.text()));
  });
  devtools_->listen("", [this](const auto& method, const Json& params) { hear(method, params); });
}

Browser::~Browser() {
  preparing_.reset();
  process_->signal(SIGKILL);
}

void Browser::greet(Deadline deadline) {
  const ReplyPtr version = devtools_->send("", "Browser.getVersion");
  const ReplyPtr attach = devtools_->send("", "Target.setAutoAttach",
                                          {{"autoAttach", true},
                                           {"waitForDebuggerOnStart", true},
                                           {"flatten", true},
                                           {"filter", Json::array({{{"type", "page"}}})}});
  version_ = split(plain_text(version->get(deadline).at("product")), '/').back();
  user_agent_ = version->result.at("userAgent");
  attach->get(deadline);
}

bool Browser::can_begin_frames(Deadline deadline) {
  try {
    next_ = open_tab(deadline);
    devtools_->send(next_->session, "HeadlessExperimental.beginFrame", {{"noDisplayUpdates", true}})
        ->get(deadline);
    return true;
  } catch (const Refused&) {
    return false;
  }
}

void Browser::hear(const std::string& method, const Json& params) {
  if (method == "Target.attachedToTarget") {
    const auto opening = sessions_.find(params.at("targetInfo").value("browserContextId", ""));
    if (opening != sessions_.end()) {
      opening->second = params.at("sessionId");
      devtools_->send(opening->second, "Inspector.enable");  // tells of a crash so far
      devtools_->send(opening->second, "Runtime.runIfWaitingForDebugger");
      return;
    }
  }
  if (on_event) {
    on_event(method, params);
  }
}

TabId Browser::open_tab(Deadline deadline) {
  TabId tab;
  tab.context =
      devtools_->send("", "Target.createBrowserContext")->get(deadline).at("browserContextId");
  sessions_[tab.context] = "";
  Json settings = {{"url", "about:blank"}, {"browserContextId", tab.context}};
  if (mode_.begin_frame) {
    settings["enableBeginFrameControl"] = true;
  }
  tab.target = devtools_->send("", "Target.createTarget", settings)->get(deadline).at("targetId");
  tab.session = sessions_.extract(tab.context).mapped();
  // Answered once its process has started.
  devtools_->send(tab.session, "Page.enable")->get(deadline);
  return tab;
}

TabId Browser::take_tab(Deadline deadline) {
  if (preparing_) {
    preparing_->join();
    preparing_.reset();
  }
  const std::optional<TabId> ready = std::exchange(next_, std::nullopt);
  return ready ? *ready : open_tab(deadline);
}

void Browser::prepare_next_tab() {
  if (!next_ && !preparing_) {
    preparing_.emplace([this] { next_ = open_tab(Deadline::after(time_to_open)); });
  }
}

void Browser::close_context(const std::string& context) {
  std::erase_if(closing_, [](const ReplyPtr& reply) { return reply->arrived.has_value(); });
  closing_.push_back(
      devtools_->send("", "Target.disposeBrowserContext", {{"browserContextId", context}}));
}

void Browser::finish_chores(Deadline deadline) {
  if (preparing_) {
    preparing_->join(deadline);
  }
  for (const ReplyPtr& reply : std::exchange(closing_, {})) {
    reply->wait(deadline);
  }
}

}  // namespace framegate
