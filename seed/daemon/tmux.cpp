#include "daemon/tmux.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <vector>

#include "core/control.h"
#include "core/error.h"
#include "core/session.h"

namespace switchyard {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Channel = asio::local::stream_protocol::socket;

/// Makes tmux say which pane belongs to which tab.
constexpr const char* pane_format = "pane #{pane_id} #{window_name}";

/// Starts tmux with `channel` as its input and output. The daemon ignores SIGCHLD, so the kernel
/// reaps it; tmux itself must not inherit that.
void spawn_tmux(std::vector<std::string> arguments, int channel) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) {
    argv.push_back(argument.data());
  }
  argv.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, channel, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);
  const int failure = posix_spawnp(nullptr, "tmux", &files, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) {
    throw Error(Fault::unavailable,
                "tmux could not be started: " + std::generic_category().message(failure));
  }
}

/// Removes the first word of `line`, and returns it.
std::string take_word(std::string_view& line) {
  const std::string word(line.substr(0, line.find(' ')));
  line.remove_prefix(std::min(line.size(), word.size() + 1));
  return word;
}

}  // namespace

// Each completion handler starts the next operation, which clang-tidy takes for recursion.
// NOLINTBEGIN(misc-no-recursion)
class TmuxSession::Client : public std::enable_shared_from_this<Client> {
 public:
  Client(Loop& loop, std::vector<std::string> arguments, Listener listener)
      : channel_(loop), listener_(std::move(listener)) {
    Channel far_end(loop);
    asio::local::connect_pair(channel_, far_end);
    spawn_tmux(std::move(arguments), far_end.native_handle());
    far_end.close();
    // The server of tmux 3.3 crashes if a session is made while another client introduces itself.
    channel_.wait(Channel::wait_read);
  }

  void read() {
    asio::async_read_until(channel_, asio::dynamic_buffer(input_), '\n',
                           [self = shared_from_this()](error_code error, size_t size) {
                             self->received(error, size);
                           });
  }

  void command(const std::string& line) {
    waiting_ += line + '\n';
    flush();
  }

  void detach() { channel_.close(); }

 private:
  void received(error_code error, size_t size) {
    if (!channel_.is_open()) {
      return;
    }
    std::string_view line(input_.data(), error ? 0 : size - 1);
    const std::string kind = take_word(line);
    if (error || kind == "%exit") {
      listener_.ended(!tab_of_pane_.empty());
      return;
    }
    const std::string pane = take_word(line);
    if (kind == "pane") {
      const bool first = tab_of_pane_.empty();
      tab_of_pane_[pane] = line;
      if (first) {
        flush();
        listener_.attached();
      }
    } else if (kind == "%output" && tab_of_pane_.contains(pane)) {
      listener_.output(tab_of_pane_[pane], control::unescape(line));
    }
    input_.erase(0, size);
    read();
  }

  void flush() {
    // A command that overtakes the first one finds no session, and ends the client.
    if (tab_of_pane_.empty() || !writing_.empty() || waiting_.empty()) {
      return;
    }
    writing_.swap(waiting_);
    asio::async_write(channel_, asio::buffer(writing_),
                      [self = shared_from_this()](error_code error, size_t) {
                        if (!error) {
                          self->writing_.clear();
                          self->flush();
                        }
                      });
  }

  Channel channel_;
  Listener listener_;
  std::map<std::string, std::string> tab_of_pane_;
  std::string input_;
  std::string writing_;
  std::string waiting_;
};
// NOLINTEND(misc-no-recursion)

TmuxSession::TmuxSession(Loop& loop, const std::filesystem::path& socket, const std::string& name,
                         const std::filesystem::path& script, Listener listener)
    : name_(name) {
  std::vector<std::string> arguments{"tmux", "-u", "-f", "/dev/null", "-S", socket, "-C"};
  if (script.empty()) {
    arguments.insert(arguments.end(), {"attach-session", "-t", "=" + name, ";", "list-panes", "-s",
                                       "-F", pane_format});
  } else {
    arguments.insert(arguments.end(), {"new-session", "-s", name, "-n", first_tab, "-P", "-F",
                                       pane_format, "sh", script});
  }
  client_ = std::make_shared<Client>(loop, std::move(arguments), std::move(listener));
  client_->read();
}

TmuxSession::~TmuxSession() {
  client_->detach();
}

std::string TmuxSession::target(const std::string& tab) const {
  return control::quote(fmt::format("={}:={}", name_, tab));
}

void TmuxSession::open_tab(const std::string& tab, const std::filesystem::path& script) {
  client_->command(fmt::format("new-window -d -t {} -n {} -P -F {} sh {}",
                               control::quote("=" + name_ + ":"), tab, control::quote(pane_format),
                               control::quote(script.string())));
}

void TmuxSession::close_tab(const std::string& tab) {
  client_->command("kill-window -t " + target(tab));
}

void TmuxSession::type(const std::string& tab, std::string_view bytes) {
  // tmux's parser has room for only so many arguments, and a paste can be long.
  constexpr size_t batch = 256;
  for (size_t at = 0; at < bytes.size(); at += batch) {
    client_->command("send-keys -H -t " + target(tab) + control::hex_keys(bytes.substr(at, batch)));
  }
}

void TmuxSession::resize(const std::string& tab, int columns, int rows) {
  client_->command(fmt::format("resize-window -t {} -x {} -y {}", target(tab), columns, rows));
}

void TmuxSession::kill() {
  client_->command("kill-session -t " + control::quote("=" + name_));
}

}  // namespace switchyard
