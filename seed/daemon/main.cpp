#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <fmt/core.h>

#include <csignal>
#include <cstdio>

#include "core/options.h"
#include "daemon/api.h"

namespace switchyard {
namespace {

constexpr std::string_view usage =
    R"(The Switchyard daemon: keeps terminal sessions running in tmux, and serves them on loopback.

  --home DIR        storage, transcripts and the tmux socket
  --port N          0 picks a free one (7420)
  --web DIR         the web client (web/ beside this program)
  --programs DIR    a NAME.sh for each program that a tab can run (programs/ beside this program)
  --upstream URL    where prompts are posted (none)
  --recall N        how many recent transcripts are searched for a prompt's context (8)
)";

std::filesystem::path folder(const Options& options, const std::string& name) {
  if (options.text(name).empty()) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
  }
  return std::filesystem::absolute(options.text(name));
}

void run_daemon(const Options& options) {
  (void)std::signal(SIGCHLD, SIG_IGN);
  Loop loop(1);
  boost::asio::signal_set stop_signals(loop, SIGINT, SIGTERM);
  stop_signals.async_wait([&](auto, int) { loop.stop(); });

  Sessions sessions(loop, std::filesystem::absolute(options.required("home")),
                    folder(options, "programs"));
  Turns turns(loop, sessions, {options.text("upstream"), options.number("recall", 1'000'000)});
  Api api(sessions, turns, folder(options, "web"));
  const uint16_t port =
      serve(loop, static_cast<uint16_t>(options.number("port", UINT16_MAX)),
            {std::bind_front(&Api::respond, &api), std::bind_front(&Api::connect, &api)});
  fmt::print("listening on http://127.0.0.1:{}\n", port);
  (void)std::fflush(stdout);
  loop.run();
  sessions.save();
}

}  // namespace
}  // namespace switchyard

int main(int argc, char** argv) {
  return switchyard::run_program({argv, static_cast<size_t>(argc)}, switchyard::usage,
                                 {{"home", ""},
                                  {"port", "7420"},
                                  {"web", ""},
                                  {"programs", ""},
                                  {"upstream", ""},
                                  {"recall", "8"}},
                                 switchyard::run_daemon);
}
