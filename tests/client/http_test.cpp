#include "client/http.h"

#include <gmock/gmock.h>

#include "async/task.h"
#include "base/error.h"
#include "client/static_server.h"

namespace framegate {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string url_of(int port, const std::string& path) {
  return fmt::format("http://127.0.0.1:{}{}", port, path);
}

class Site : public testing::Test {
 protected:
  Site() {
    write_file(folder_.path() / "private.txt", "private");
    write_file(folder_.path() / "site/index.html", "home");
    write_file(folder_.path() / "site/about.html", "about");
    write_file(folder_.path() / "site/docs/index.html", "docs");
    write_file(folder_.path() / "site/a clip.webm", "0123456789");
    fs::create_symlink("../private.txt", folder_.path() / "site/link.txt");
    server_ = std::make_unique<StaticServer>(folder_.path() / "site", 0);
  }

  HttpResponse get(const std::string& path, Headers headers = {}) {
    return client_.send({.url = url_of(server_->port(), path), .headers = std::move(headers)},
                        Deadline::after(60s));
  }

 private:
  TemporaryFolder folder_;
  HttpClient client_;
  std::unique_ptr<StaticServer> server_;
};

TEST_F(Site, ServesPagesByTheirUsualAddresses) {
  EXPECT_EQ(get("/?x=1").body, "home");
  EXPECT_EQ(get("/docs").body, "docs");
  EXPECT_EQ(get("/about").headers["content-type"], "text/html; charset=utf-8");
  EXPECT_EQ(get("/absent.js").status, 404);
}

TEST_F(Site, ServesRanges) {
  EXPECT_EQ(get("/a%20clip.webm", {{"Range", "bytes=2-4"}}).body, "234");
  EXPECT_EQ(get("/a%20clip.webm", {{"Range", "bytes=-2"}}).body, "89");
  EXPECT_EQ(get("/a%20clip.webm", {{"Range", "bytes=7-"}}).headers["content-range"],
            "bytes 7-9/10");
  EXPECT_EQ(get("/a%20clip.webm", {{"Range", "bytes=10-"}}).status, 416);
}

TEST_F(Site, ServesNothingOutsideItsFolder) {
  EXPECT_EQ(get("/%2e%2e%2fprivate.txt").status, 404);
  EXPECT_EQ(get("/link.txt").status, 404);
}

TEST(Http, KeepsCookiesAndSendsBodies) {
  const HttpServer server(0, [](Incoming& request) {
    request.begin(201, {{"Set-Cookie", "user=ada; HttpOnly"}}, std::nullopt);
    request.write(request.method + " " + request.body + " " + request.headers["cookie"]);
  });
  HttpClient client;
  const HttpRequest request{.method = "PUT", .url = url_of(server.port(), "/"), .body = "x"};
  EXPECT_EQ(client.send(request, Deadline::after(60s)).body, "PUT x ");
  EXPECT_EQ(client.send(request, Deadline::after(60s)).body, "PUT x user=ada");
  EXPECT_EQ(client.cookies_for(request.url), "user=ada");
}

TEST(Http, OtherTasksRunWhileAnAnswerIsAwaited) {
  const HttpServer server(0, [](Incoming& request) { request.pause_until(Clock::now() + 1h); });
  bool ran = false;
  const Task other([&] { ran = true; });
  EXPECT_THAT([&] { http_request({.url = url_of(server.port(), "/")}, Deadline::after(300ms)); },
              ThrowsMessage<Broken>(HasSubstr("no full answer in time")));
  EXPECT_TRUE(ran);
}

TEST(Http, NamesARefusedConnection) {
  const int port = HttpServer(0, nullptr).port();
  EXPECT_THAT([&] { http_request({.url = url_of(port, "/x")}, Deadline::after(60s)); },
              ThrowsMessage<Broken>(HasSubstr("GET " + url_of(port, "/x") + " failed")));
}

}  // namespace
}  // namespace framegate
