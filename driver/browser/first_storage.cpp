#include "browser/first_storage.h"

namespace framegate {

FirstStorage::FirstStorage(const Json& settings, const Json& login)
    : stores_(login.is_null() ? Json::array() : login.at("stores")) {
  if (settings.contains("storage") || settings.contains("session_storage")) {
    stores_.push_back({{"origin", nullptr},
                       {"local", settings.value("storage", Json::object())},
                       {"session", settings.value("session_storage", Json::object())}});
  }
}

void FirstStorage::attach(Tab& tab) {
  if (stores_.empty()) {
    return;
  }
  tabs_[&tab].subscription = tab.listen([this](const std::string& method, const Json& params) {
    if (method == "page.filledStorage") {
      filled_.insert(plain_text(params.at("origin")));
      for (const auto& [each, attached] : tabs_) {
        if (!each->ended()) {
          renew_script(*each);
        }
      }
    }
  });
  renew_script(tab);
}

void FirstStorage::renew_script(Tab& tab) {
  std::vector<ReplyPtr>& scripts = tabs_[&tab].scripts;
  std::erase_if(scripts, [&](const ReplyPtr& added) {
    if (added->result.contains("identifier")) {
      tab.send("Page.removeScriptToEvaluateOnNewDocument", added->result);
    }
    return added->arrived.has_value();
  });
  const Json given = {{"stores", stores_}, {"filled", filled_}};
  scripts.push_back(tab.send("Page.addScriptToEvaluateOnNewDocument",
                             {{"source", Tab::call_text("fillStorage", given)}}));
}

}  // namespace framegate
