#pragma once

#include <map>
#include <string>

#include "client/http.h"
#include "worker/session.h"

namespace framegate {

// The named clients of one pass through a scenario.
class ClientPool {
 public:
  static ClientPool& of(const StepCall& call) {
    return call.session.belongings().get<ClientPool>();
  }

  // The step's `client`, or else the one that its scope gives, or else the scenario's own.
  static std::string name_in(const StepCall& call);
  static Field name_field();

  HttpClient& http(const std::string& name) { return http_[name]; }

 private:
  std::map<std::string, HttpClient> http_;
};

}  // namespace framegate
