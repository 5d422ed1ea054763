#include "steps/client_pool.h"

namespace framegate {

std::string ClientPool::name_in(const StepCall& call) {
  const Json* given = call.scope.find("client");
  return call.args.value("client", given != nullptr ? plain_text(*given) : "main");
}

Field ClientPool::name_field() {
  return {"client", shape::text(), "A name. Each has its own cookies, connections and WebSocket"};
}

}  // namespace framegate
