#include "daemon/sessions.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace switchyard {
namespace {

constexpr size_t replayed_bytes = size_t{256} << 10U;
constexpr size_t longest_label = 120;

std::string checked(const std::string& label, std::string_view what) {
  const auto is_control = [](unsigned char byte) { return byte < ' '; };
  if (label.empty() || label.size() > longest_label || std::ranges::any_of(label, is_control)) {
    throw Error(Fault::invalid,
                fmt::format("The {} must be one line of 1 to {} bytes.", what, longest_label));
  }
  return label;
}

auto find_tab(auto& session, const std::string& tab) {
  const auto found = std::ranges::find(session.tabs, tab, &Tab::id);
  if (found == session.tabs.end()) {
    throw Error(Fault::not_found, "There is no such tab.");
  }
  return found;
}

std::string now() {
  return timestamp(std::chrono::system_clock::now());
}

}  // namespace

Sessions::Sessions(Loop& loop, const std::filesystem::path& home, std::filesystem::path programs)
    : loop_(loop),
      store_(home),
      transcripts_(home),
      socket_(home / "tmux.sock"),
      programs_(std::move(programs)) {
  for (const Session& session : store_.sessions()) {
    if (session.state == State::running) {
      connect(session.id, {});
    }
  }
}

const Session& Sessions::get(const std::string& id) const {
  const Session* session = store_.find(id);
  if (session == nullptr) {
    throw Error(Fault::not_found, "There is no such session.");
  }
  return *session;
}

std::vector<std::string> Sessions::programs() const {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(programs_)) {
    if (file.path().extension() == ".sh") {
      names.push_back(file.path().stem());
    }
  }
  std::ranges::sort(names);
  return names;
}

std::filesystem::path Sessions::script(const std::string& program) const {
  if (std::ranges::count(programs(), program) == 0) {
    throw Error(Fault::invalid, fmt::format("There is no program called “{}”.", program));
  }
  return programs_ / (program + ".sh");
}

bool Sessions::attached(const std::string& id) const {
  return live_.contains(id) && live_.at(id).attached;
}

TmuxSession* Sessions::terminal(const std::string& id) {
  return live_.contains(id) ? live_.at(id).tmux.get() : nullptr;
}

void Sessions::require_free(const std::string& name) const {
  if (std::ranges::count(store_.sessions(), name, &Session::name) > 0) {
    throw Error(Fault::conflict, fmt::format("A session called “{}” already exists.", name));
  }
}

const Session& Sessions::create(const NewSession& wanted) {
  require_free(checked(wanted.name, "name"));
  const auto first_script = script(wanted.program);
  Session session{.name = wanted.name,
                  .project = checked(wanted.project, "project"),
                  .branch = checked(wanted.branch, "branch"),
                  .state = State::running,
                  .created_at = now(),
                  .tabs = {{first_tab, wanted.program, wanted.program}},
                  .tabs_opened = 1};
  session.id = store_.next_id();
  connect(session.id, first_script);
  commit(session, "session.created");
  return get(session.id);
}

void Sessions::rename(const std::string& id, const std::string& name) {
  Session session = get(id);
  if (name != session.name) {
    require_free(checked(name, "name"));
    session.name = name;
    commit(session, "session.changed");
  }
}

void Sessions::start(const std::string& id) {
  Session session = get(id);
  if (live_.contains(id)) {
    throw Error(Fault::conflict, "The session is already running.");
  }
  connect(id, script(session.tabs.at(0).program));
  for (size_t i = 1; i < session.tabs.size(); ++i) {
    terminal(id)->open_tab(session.tabs[i].id, script(session.tabs[i].program));
  }
  session.state = State::running;
  commit(session, "session.changed");
}

void Sessions::stop(const std::string& id) {
  if (TmuxSession* tmux = terminal(get(id).id)) {
    tmux->kill();
  }
}

void Sessions::remove(const std::string& id) {
  stop(id);
  for (const Tab& tab : get(id).tabs) {
    transcripts_.erase(id, tab.id);
  }
  viewers_.erase(id);
  store_.erase(id);
  announce("session.deleted", id);
}

void Sessions::open_tab(const std::string& id, const std::string& program) {
  Session session = get(id);
  if (terminal(id) == nullptr) {
    throw Error(Fault::conflict, "Start the session before opening a tab.");
  }
  session.tabs.push_back({fmt::format("t{}", ++session.tabs_opened), program, program});
  terminal(id)->open_tab(session.tabs.back().id, script(program));
  commit(session, "session.changed");
}

void Sessions::rename_tab(const std::string& id, const std::string& tab, const std::string& name) {
  Session session = get(id);
  find_tab(session, tab)->name = checked(name, "name");
  commit(session, "session.changed");
}

void Sessions::close_tab(const std::string& id, const std::string& tab) {
  Session session = get(id);
  if (tab == first_tab) {
    throw Error(Fault::conflict, "The first tab stays open. Stop the session instead.");
  }
  session.tabs.erase(find_tab(session, tab));
  if (TmuxSession* tmux = terminal(id)) {
    tmux->close_tab(tab);
  }
  transcripts_.erase(id, tab);
  commit(session, "session.changed");
}

void Sessions::watch(const std::string& id, const std::string& tab,
                     const std::shared_ptr<Socket>& viewer) {
  find_tab(get(id), tab);
  viewer->send(Frame::binary, transcripts_.tail(id, tab, replayed_bytes));
  viewers_[id][tab].add(viewer);
}

void Sessions::print(const std::string& id, const std::string& tab, std::string_view bytes) {
  const Session* session = store_.find(id);
  if (session != nullptr && std::ranges::count(session->tabs, tab, &Tab::id) > 0) {
    viewers_[id][tab].send(Frame::binary, std::string(bytes));
    transcripts_.append(id, tab, bytes);
  }
}

void Sessions::connect(const std::string& id, const std::filesystem::path& first_script) {
  const State never_attached = first_script.empty() ? State::lost : State::failed;
  TmuxSession::Listener listener;
  listener.attached = [this, id] {
    live_.at(id).attached = true;
    announce("session.started", id);
  };
  listener.output = [this, id](const std::string& tab, std::string_view bytes) {
    print(id, tab, bytes);
  };
  listener.ended = [this, id, never_attached](bool was_attached) {
    ended(id, was_attached ? State::stopped : never_attached);
  };
  live_[id].tmux = std::make_unique<TmuxSession>(loop_, socket_, id, first_script, listener);
}

void Sessions::ended(const std::string& id, State state) {
  live_.erase(id);
  if (const Session* stored = store_.find(id)) {
    Session session = *stored;
    session.state = state;
    commit(session, "session.ended");
  }
}

void Sessions::commit(Session session, const std::string& event) {
  session.updated_at = now();
  store_.put(session);
  announce(event, session.id);
}

void Sessions::announce(const std::string& event, const std::string& id) const {
  for (const Observer& observer : observers_) {
    observer(event, id);
  }
}

}  // namespace switchyard
