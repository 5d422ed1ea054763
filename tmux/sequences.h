#pragma once

#include <string>
#include <string_view>

namespace framegate::tmux {

inline bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

// Splits a program's output into characters and control sequences, however it was cut into pieces.
class SequenceReader {
 public:
  class Handler {
   public:
    virtual ~Handler() = default;

    virtual void ascii(std::string_view text) = 0;
    virtual void character(char32_t code, std::string_view utf8) = 0;
    virtual void control(char code) = 0;
    virtual void escape(std::string_view body) = 0;  // what follows ESC
    virtual void csi(std::string_view parameters, char command) = 0;
    virtual void osc(std::string_view body) = 0;  // cut short where it is long
  };

  explicit SequenceReader(Handler& handler) : handler_(handler) {}

  void read(std::string_view bytes);

  // Whether the last piece ended between sequences.
  bool complete() const { return state_ == State::ground; }

 private:
  enum class State { ground, utf8, escape, csi, osc, string };

  void read_byte(unsigned char byte);
  void begin_utf8(unsigned char byte);
  void continue_utf8(unsigned char byte);
  void continue_escape(char byte);
  void enter(State state);
  void keep(char byte);

  Handler& handler_;
  State state_ = State::ground;
  std::string body_;
  size_t length_ = 0;  // of the UTF-8 character
  char32_t code_ = 0;
};

}  // namespace framegate::tmux
