#pragma once

#include "base/files.h"
#include "client/http_server.h"

namespace framegate {

// Serves the files of a folder on 127.0.0.1, from threads of its own, until it is destroyed.
// `/docs/` is docs/index.html, and `/about` is about.html where there is no `about`. No path and no
// link leads out of the folder.
class StaticServer {
 public:
  // Port 0 takes a free one. Throws Broken.
  StaticServer(const fs::path& folder, int port);

  int port() const { return server_.port(); }

 private:
  HttpServer server_;
};

}  // namespace framegate
