#include "daemon/turns.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "core/error.h"

namespace switchyard {
namespace {

constexpr size_t own_context_bytes = 4096;
constexpr size_t most_context_bytes = 16384;

std::string longest_word(const std::string& text) {
  std::string longest;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (word.size() > longest.size()) {
      longest = word;
    }
  }
  return longest;
}

/// The last line of `text` that holds `word`, or nothing.
std::string last_mention(const std::string& text, const std::string& word) {
  const size_t at = text.rfind(word);
  if (at == std::string::npos) {
    return {};
  }
  const size_t start = text.rfind('\n', at) + 1;
  return text.substr(start, text.find('\n', at) - start) + '\n';
}

std::string for_terminal(std::string_view text) {
  std::string bytes;
  for (const char byte : text) {
    if (byte == '\n') {
      bytes += '\r';
    }
    bytes += byte;
  }
  return bytes;
}

}  // namespace

Turns::Turns(Loop& loop, Sessions& sessions, Settings settings)
    : loop_(loop), sessions_(sessions), settings_(std::move(settings)) {
  if (!settings_.upstream.empty() && !settings_.upstream.starts_with("http://")) {
    throw Error(Fault::invalid, "--upstream takes an http:// URL");
  }
  sessions_.observe(
      [this](const std::string& event, const std::string& id) { session_changed(event, id); });
}

Json Turns::begin(const std::string& prompt, std::string session) {
  if (settings_.upstream.empty()) {
    throw Error(Fault::unavailable, "No model is connected. Start the daemon with --upstream URL.");
  }
  if (longest_word(prompt).empty()) {
    throw Error(Fault::invalid, "The prompt is empty.");
  }
  // The revision keeps ids apart across restarts.
  const std::string id = fmt::format("turn-{}-{}", sessions_.store().revision(), ++begun_);
  const auto turn = std::make_shared<Turn>(Turn{.id = id, .prompt = prompt, .began = Clock::now()});
  if (session.empty()) {
    session = sessions_.create({id, "scratch", "main", "agent"}).id;
  } else if (sessions_.get(session).state != State::running) {
    sessions_.start(session);
  }
  turn->session = session;
  end_stage(*turn, "admit", turn->began);
  publish(*turn, "turn.accepted", {});

  const auto admitted = Clock::now();
  turn->context = gather_context(*turn);
  end_stage(*turn, "context", admitted);
  if (sessions_.attached(session)) {
    ask_upstream(turn);
  } else {
    awaiting_session_.emplace(session, turn);
  }
  return {{"turn", id}, {"session", session}};
}

std::string Turns::gather_context(const Turn& turn) const {
  const Transcripts& transcripts = sessions_.transcripts();
  std::string context = transcripts.tail(turn.session, first_tab, own_context_bytes);
  const std::string keyword = longest_word(turn.prompt);
  const auto& all = sessions_.store().sessions();
  auto other = all.rbegin();
  for (size_t i = 0; i < settings_.recall && other != all.rend(); ++i, ++other) {
    const std::string line = last_mention(transcripts.tail(other->id, first_tab), keyword);
    if (context.size() + line.size() <= most_context_bytes) {
      context += line;
    }
  }
  return context;
}

void Turns::session_changed(const std::string& event, const std::string& session) {
  if (event == "session.created" || event == "session.changed") {
    return;
  }
  while (const auto waiting = awaiting_session_.extract(session)) {
    if (event == "session.started") {
      ask_upstream(waiting.mapped());
    } else {
      finish(*waiting.mapped(), "the session did not start");
    }
  }
}

void Turns::ask_upstream(const std::shared_ptr<Turn>& turn) {
  end_stage(*turn, "start", turn->began);
  publish(*turn, "turn.started", {});
  sessions_.print(turn->session, first_tab, for_terminal(turn->prompt + '\n'));
  const Json request{{"turn", turn->id},
                     {"session", turn->session},
                     {"prompt", turn->prompt},
                     {"context", turn->context}};
  StreamedReply reply;
  reply.chunk = [this, turn](std::string_view text) {
    publish(*turn, "turn.delta", {{"index", turn->chunks++}, {"text", text}});
    sessions_.print(turn->session, first_tab, for_terminal(text));
  };
  reply.done = [this, turn, asked = Clock::now()](const std::string& error) {
    end_stage(*turn, "upstream", asked);
    sessions_.print(turn->session, first_tab, "\r\n");
    finish(*turn, error.empty() ? "" : "the upstream failed: " + error);
  };
  post_streaming(loop_, settings_.upstream, serialise(request), std::move(reply));
}

void Turns::finish(Turn& turn, const std::string& error) {
  end_stage(turn, "turn", turn.began);
  if (error.empty()) {
    publish(turn, "turn.completed", {{"stages", turn.stages_ms}});
  } else {
    sessions_.print(turn.session, first_tab, error + "\r\n");
    publish(turn, "turn.failed", {{"error", error}});
  }
}

void Turns::end_stage(Turn& turn, const std::string& stage, Clock::time_point since) {
  const double ms = std::chrono::duration<double, std::milli>(Clock::now() - since).count();
  turn.stages_ms[stage] = ms;
  totals_[stage].count += 1;
  totals_[stage].ms += ms;
}

void Turns::publish(const Turn& turn, const std::string& type, Json fields) const {
  fields["type"] = type;
  fields["turn"] = turn.id;
  fields["session"] = turn.session;
  subscribers_.send(Frame::text, serialise(fields));
}

Json Turns::totals() const {
  Json stages = Json::object();
  for (const auto& [stage, total] : totals_) {
    stages[stage] = {{"count", total.count}, {"total_ms", total.ms}};
  }
  return stages;
}

}  // namespace switchyard
