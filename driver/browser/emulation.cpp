#include "browser/emulation.h"

#include <algorithm>

#include "base/text.h"

namespace framegate {
namespace {

Json media_of(const Json& settings) {
  const auto feature = [](const char* name, const std::string& value) {
    return Json{{"name", name}, {"value", value}};
  };
  return {{"media", settings.value("media", "")},
          {"features",
           {feature("prefers-color-scheme", settings.value("theme", "light")),
            feature("prefers-reduced-motion",
                    settings.value("reduced_motion", false) ? "reduce" : "no-preference"),
            feature("forced-colors", settings.value("forced_colors", false) ? "active" : "none")}}};
}

Json network_of(const Json& network) {
  return {{"offline", network.value("offline", false)},
          {"latency", network.value("latency", 0.0)},
          {"downloadThroughput", network.value("download", -1.0)},
          {"uploadThroughput", network.value("upload", -1.0)}};
}

// Without them, an override leaves `navigator.userAgentData` and the Sec-CH-UA headers empty.
Json client_hints(bool mobile) {
  return {{"platform", mobile ? "Android" : "Linux"},
          {"platformVersion", ""},
          {"architecture", ""},
          {"model", ""},
          {"mobile", mobile}};
}

std::string user_agent_of(const Json& settings, std::string own) {
  if (settings.value("mobile", false)) {
    own.replace(own.find('('), own.find(')') - own.find('('), "(Linux; Android 10; K");
    own = replace_all(own, " Safari/", " Mobile Safari/");
  }
  return settings.value("user_agent", own);
}

}  // namespace

Json screen_of(const Json& settings) {
  const Json& size = settings.at("viewport");
  return {{"width", size.at("width")},
          {"height", size.at("height")},
          {"screenWidth", size.at("width")},
          {"screenHeight", size.at("height")},
          {"deviceScaleFactor", settings.at("scale")},
          {"mobile", settings.value("mobile", false)}};
}

std::vector<ReplyPtr> emulate_changes(Tab& tab, const Json& settings, const Json& changed) {
  std::vector<ReplyPtr> replies;
  const auto on = [&](std::initializer_list<const char*> keys, const char* method,
                      const auto& params) {
    if (std::ranges::any_of(keys, [&](const char* key) { return changed.contains(key); })) {
      replies.push_back(tab.send(method, params()));
    }
  };
  on({"viewport"}, "Emulation.setDeviceMetricsOverride", [&] { return screen_of(settings); });
  on({"theme", "reduced_motion", "forced_colors", "media"}, "Emulation.setEmulatedMedia",
     [&] { return media_of(settings); });
  on({"cpu_throttle"}, "Emulation.setCPUThrottlingRate",
     [&] { return Json{{"rate", settings.at("cpu_throttle")}}; });
  on({"network"}, "Network.emulateNetworkConditions",
     [&] { return network_of(settings.at("network")); });
  on({"headers"}, "Network.setExtraHTTPHeaders",
     [&] { return Json{{"headers", settings.at("headers")}}; });
  return replies;
}

std::vector<ReplyPtr> emulate_all(Tab& tab, const Json& settings, const std::string& user_agent) {
  Json all = settings;
  all.emplace("theme", "light");
  std::vector<ReplyPtr> replies = emulate_changes(tab, all, all);
  replies.push_back(tab.send("Emulation.setFocusEmulationEnabled", {{"enabled", true}}));
  replies.push_back(
      tab.send("Emulation.setTimezoneOverride", {{"timezoneId", settings.at("time_zone")}}));
  replies.push_back(tab.send("Emulation.setLocaleOverride", {{"locale", settings.at("locale")}}));
  replies.push_back(
      tab.send("Emulation.setUserAgentOverride",
               {{"userAgent", user_agent_of(settings, user_agent)},
                {"acceptLanguage", settings.at("locale")},
                {"userAgentMetadata", client_hints(settings.value("mobile", false))}}));
  if (settings.value("mobile", false)) {
    replies.push_back(tab.send("Emulation.setTouchEmulationEnabled", {{"enabled", true}}));
  }
  return replies;
}

}  // namespace framegate
