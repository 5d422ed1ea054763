#include "tui/screen.h"

#include <curses.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <cwchar>

namespace switchyard {
namespace {

constexpr int body_top = 2;
constexpr int list_width = 46;
constexpr int project_width = 12;
constexpr int escape_delay_ms = 1;

/// Colour pair N is terminal colour N on the default background.
attr_t colour(short number) {
  return COLOR_PAIR(number);
}

int body_rows() {
  return std::max(LINES - body_top - 2, 1);
}

/// Writes as much of `text` as fits in `width` columns.
void put(int row, int column, const std::string& text, attr_t style = A_NORMAL, int width = COLS) {
  std::wstring wide(text.size(), L'\0');
  const size_t length = std::mbstowcs(wide.data(), text.c_str(), wide.size());
  wide.resize(length == static_cast<size_t>(-1) ? 0 : length);
  const int room = std::max(std::min(width, COLS - column), 0);
  wide.resize(std::min(wide.size(), static_cast<size_t>(room)));
  while (wcswidth(wide.c_str(), wide.size()) > room) {
    wide.pop_back();
  }
  attrset(style);
  mvaddwstr(row, column, wide.c_str());
  attrset(A_NORMAL);
}

void draw_frame(const std::string& title, const std::string& footer, attr_t footer_style) {
  put(0, 1, title, A_BOLD | colour(COLOR_CYAN));
  put(0, std::max(COLS - 11, 0), "Switchyard", A_DIM);
  mvhline(1, 0, ACS_HLINE, COLS);
  mvhline(LINES - 2, 0, ACS_HLINE, COLS);
  put(LINES - 1, 1, footer, footer_style);
}

attr_t state_style(State state) {
  const std::array<attr_t, 4> styles{colour(COLOR_GREEN), A_DIM, colour(COLOR_RED),
                                     colour(COLOR_YELLOW)};
  return styles.at(static_cast<size_t>(state));
}

void draw_preview(const Model& model, int left) {
  mvvline(body_top, left, ACS_VLINE, body_rows());
  mvaddch(1, left, ACS_TTEE);
  mvaddch(LINES - 2, left, ACS_BTEE);
  const Session* session = model.selected();
  if (session == nullptr) {
    return;
  }
  left += 2;
  put(body_top, left, session->name, A_BOLD);
  put(body_top + 1, left, std::string(state_name(session->state)), state_style(session->state));
  put(body_top + 1, left + 9, session->project + " · " + session->branch, A_DIM);
  const int lines = static_cast<int>(model.preview.size());
  const int shown = std::min(lines, body_rows() - 3);
  for (int i = 0; i < shown; ++i) {
    put(body_top + 3 + i, left, model.preview.at(lines - shown + i));
  }
}

void draw_settings(const Model& model) {
  draw_frame("Settings", "↑↓ move  space toggle  esc close", A_DIM);
  int row = body_top + 1;
  for (size_t i = 0; i < model.settings.size(); ++i, row += 3) {
    const Setting& setting = model.settings[i];
    put(row, 3, setting.on ? "[x]" : "[ ]", setting.on ? colour(COLOR_GREEN) : A_DIM);
    put(row, 7, setting.name, i == model.setting_cursor ? A_REVERSE : A_BOLD);
    put(row + 1, 7, setting.help, A_DIM);
  }
}

std::pair<std::string, attr_t> list_footer(const Model& model) {
  if (!model.problem.empty()) {
    return {model.problem, A_BOLD | colour(COLOR_RED)};
  }
  if (model.mode == Mode::filter) {
    return {"/" + model.filter + "▏", A_NORMAL};
  }
  if (model.mode == Mode::confirm_stop && model.selected() != nullptr) {
    return {fmt::format("Stop “{}” and end its programs? y/n", model.selected()->name),
            A_BOLD | colour(COLOR_YELLOW)};
  }
  return {"↑↓ move  / filter  s start  x stop  , settings  q quit", A_DIM};
}

}  // namespace

Screen::Screen() {
  (void)std::setlocale(LC_CTYPE, "C.UTF-8");
  initscr();
  cbreak();
  noecho();
  keypad(stdscr, TRUE);
  curs_set(0);
  // By default ncurses waits a second to tell Escape from the start of an arrow key.
  if (std::getenv("ESCDELAY") == nullptr) {
    set_escdelay(escape_delay_ms);
  }
  start_color();
  use_default_colors();
  for (short number = COLOR_RED; number <= COLOR_CYAN; ++number) {
    init_pair(number, number, -1);
  }
}

Screen::~Screen() {
  endwin();
}

std::optional<int> Screen::read_key(std::chrono::milliseconds patience) {
  timeout(static_cast<int>(patience.count()));
  const int key = getch();
  return key == ERR ? std::nullopt : std::optional(key);
}

void Screen::draw(const Model& model) {
  erase();
  if (model.mode == Mode::settings) {
    draw_settings(model);
  } else {
    const size_t total = model.sessions.size();
    const auto [footer, style] = list_footer(model);
    draw_frame(model.listed.size() == total
                   ? fmt::format("Sessions ({})", total)
                   : fmt::format("Sessions ({} of {})", model.listed.size(), total),
               footer, style);
    const bool split = model.settings[Model::show_preview].on && COLS >= 2 * list_width;
    draw_list(model, split ? list_width : COLS);
    if (split) {
      draw_preview(model, list_width);
    }
  }
  refresh();
}

void Screen::draw_list(const Model& model, int width) {
  const auto rows = static_cast<size_t>(body_rows());
  first_row_ = std::clamp(first_row_, std::max(model.cursor + 1, rows) - rows, model.cursor);
  if (model.listed.empty()) {
    put(body_top, 3, "No sessions to show", A_DIM);
  }
  const bool projects = model.settings[Model::show_projects].on;
  const int name_width = width - 4 - (projects ? project_width : 0);
  for (size_t i = first_row_; i < std::min(first_row_ + rows, model.listed.size()); ++i) {
    const Session& session = model.sessions[model.listed[i]];
    const int row = body_top + static_cast<int>(i - first_row_);
    put(row, 1, session.state == State::stopped ? "○" : "●", state_style(session.state));
    put(row, 3, session.name, A_NORMAL, name_width);
    if (projects) {
      put(row, width - project_width, session.project, A_DIM, project_width - 1);
    }
    if (i == model.cursor) {
      mvchgat(row, 2, width - 3, A_REVERSE, 0, nullptr);
    }
  }
}

}  // namespace switchyard
