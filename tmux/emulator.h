#pragma once

#include <functional>

#include "tmux/grid.h"
#include "tmux/sequences.h"

namespace framegate::tmux {

// Turns a program's output into the screen that a person would see in tmux. It does not ask tmux,
// whose own account of a screen loses colours and differs between versions.
class Emulator : private SequenceReader::Handler {
 public:
  Emulator(int columns, int rows);

  void feed(std::string_view bytes);
  void resize(int columns, int rows);

  const Screen& screen() const { return grid_.screen; }
  // For encoding input, which depends on the modes that the program has set.
  VTerm* vterm() const { return grid_.vterm(); }
  bool wants_mouse() const { return wants_mouse_; }
  bool between_sequences() const { return reader_.complete(); }

  // Hears the text of each mark, which the pane's script and we ourselves put into the output.
  std::function<void(std::string_view)> on_mark;
  static std::string mark(std::string_view text);

 private:
  struct SavedCursor {
    Position position;
    Style pen;
  };

  void ascii(std::string_view text) override;
  void character(char32_t code, std::string_view utf8) override;
  void control(char code) override;
  void escape(std::string_view body) override;
  void csi(std::string_view parameters, char command) override;
  void osc(std::string_view body) override;

  void set_private_mode(int mode, bool on);
  void repeat(int count);
  void restore(const SavedCursor& saved);
  void place_cursor();

  Grid grid_;
  SequenceReader reader_{*this};
  SavedCursor saved_;
  std::optional<SavedCursor> before_alternate_;
  bool cursor_visible_ = true;
  bool wants_mouse_ = false;
  std::string last_character_;
  int last_width_ = 1;
};

}  // namespace framegate::tmux
