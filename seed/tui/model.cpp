#include "tui/model.h"

#include <curses.h>

#include <algorithm>
#include <cstring>

namespace switchyard {
namespace {

constexpr int escape_key = 27;
constexpr int delete_key = 127;
constexpr size_t page_rows = 20;

/// Where a movement key takes a cursor among `count` rows.
size_t moved(size_t cursor, size_t count, int key) {
  const size_t last = std::max<size_t>(count, 1) - 1;
  switch (key) {
    case KEY_UP:
    case 'k':
      return cursor - std::min<size_t>(cursor, 1);
    case KEY_DOWN:
    case 'j':
      return std::min(cursor + 1, last);
    case KEY_PPAGE:
      return cursor - std::min(cursor, page_rows);
    case KEY_NPAGE:
      return std::min(cursor + page_rows, last);
    case KEY_HOME:
    case 'g':
      return 0;
    case KEY_END:
    case 'G':
      return last;
    default:
      return std::min(cursor, last);
  }
}

}  // namespace

const Session* Model::selected() const {
  return listed.empty() ? nullptr : &sessions[listed[cursor]];
}

void Model::refresh() {
  try {
    if (const size_t revision = client.revision(); revision != revision_) {
      sessions = client.sessions();
      revision_ = revision;
      relist();
    }
    preview = selected() == nullptr ? std::vector<std::string>() : client.preview(*selected());
    problem.clear();
  } catch (const std::exception& error) {
    problem = error.what();
  }
}

void Model::relist() {
  listed.clear();
  for (size_t i = 0; i < sessions.size(); ++i) {
    const Session& session = sessions[i];
    if ((settings[show_finished].on || session.state == State::running) &&
        strcasestr((session.name + " " + session.project).c_str(), filter.c_str()) != nullptr) {
      listed.push_back(i);
    }
  }
  cursor = moved(cursor, listed.size(), 0);
}

void Model::press(int key) {
  const Session* before = selected();
  if (mode == Mode::browse) {
    browse(key);
  } else if (mode == Mode::filter) {
    edit_filter(key);
  } else if (mode == Mode::settings) {
    edit_settings(key);
  } else {
    mode = Mode::browse;
    if (key == 'y') {
      act("stop");
    }
  }
  if (selected() != before) {
    refresh();
  }
}

void Model::browse(int key) {
  cursor = moved(cursor, listed.size(), key);
  const bool running = selected() != nullptr && selected()->state == State::running;
  if (key == ',') {
    mode = Mode::settings;
  } else if (key == '/') {
    mode = Mode::filter;
  } else if (key == 'q') {
    mode = Mode::quit;
  } else if (key == 'x' && running) {
    mode = Mode::confirm_stop;
  } else if (key == 's' && !running) {
    act("start");
  }
}

void Model::edit_filter(int key) {
  if (key == '\n') {
    mode = Mode::browse;
  } else if (key == escape_key) {
    mode = Mode::browse;
    filter.clear();
  } else if (key == KEY_BACKSPACE || key == delete_key) {
    filter = filter.substr(0, filter.size() - 1);
  } else if (key >= ' ' && key < delete_key) {
    filter += static_cast<char>(key);
  }
  relist();
}

void Model::edit_settings(int key) {
  setting_cursor = moved(setting_cursor, settings.size(), key);
  if (key == escape_key) {
    mode = Mode::browse;
  } else if (key == ' ') {
    settings[setting_cursor].on = !settings[setting_cursor].on;
    relist();
  }
}

void Model::act(const std::string& action) {
  if (selected() == nullptr) {
    return;
  }
  try {
    client.act(*selected(), action);
    refresh();
  } catch (const std::exception& error) {
    problem = error.what();
  }
}

}  // namespace switchyard
