#include "tmux/sequences.h"

#include <algorithm>
#include <array>
#include <bit>

namespace framegate::tmux {
namespace {

constexpr size_t longest_body = 256;
constexpr char bell = '\a';
constexpr char cancel = '\x18';
constexpr char substitute = '\x1a';
constexpr char escape = '\x1b';
constexpr char32_t replacement = 0xfffd;
constexpr std::string_view replacement_text = "\uFFFD";

bool printable(char byte) {
  return byte >= ' ' && byte <= '~';
}

}  // namespace

void SequenceReader::read(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t run =
        state_ == State::ground ? std::ranges::find_if_not(bytes, printable) - bytes.begin() : 0;
    if (run > 0) {
      handler_.ascii(bytes.substr(0, run));
    } else {
      read_byte(bytes.front());
    }
    bytes.remove_prefix(std::max<size_t>(run, 1));
  }
}

void SequenceReader::read_byte(unsigned char byte) {
  const char letter = static_cast<char>(byte);
  if (state_ == State::utf8) {
    continue_utf8(byte);
  } else if (state_ == State::osc && (letter == bell || letter == escape)) {
    handler_.osc(body_);
    enter(letter == escape ? State::escape : State::ground);
  } else if (letter == escape) {
    enter(State::escape);
  } else if (letter == cancel || letter == substitute) {
    enter(State::ground);
  } else if (state_ == State::osc || state_ == State::string) {
    keep(letter);
  } else if (byte < ' ') {
    handler_.control(letter);  // in the middle of a sequence too
  } else if (state_ == State::ground && byte >= 0x80) {
    begin_utf8(byte);
  } else if (state_ == State::escape && printable(letter)) {
    continue_escape(letter);
  } else if (state_ == State::csi && printable(letter)) {
    if (letter < '@') {
      keep(letter);
    } else {
      handler_.csi(body_, letter);
      enter(State::ground);
    }
  }
}

void SequenceReader::begin_utf8(unsigned char byte) {
  length_ = std::countl_one(byte);
  if (length_ < 2 || length_ > 4) {
    handler_.character(replacement, replacement_text);
    return;
  }
  enter(State::utf8);
  keep(static_cast<char>(byte));
  code_ = byte & (0xffU >> length_);
}

void SequenceReader::continue_utf8(unsigned char byte) {
  if (std::countl_one(byte) != 1) {
    handler_.character(replacement, replacement_text);
    enter(State::ground);
    read({reinterpret_cast<const char*>(&byte), 1});
    return;
  }
  keep(static_cast<char>(byte));
  code_ = code_ << 6U | (byte & 0x3fU);
  if (body_.size() == length_) {
    static constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, 0x10000};
    const bool valid =
        code_ >= least.at(length_) && code_ <= 0x10ffff && (code_ < 0xd800 || code_ > 0xdfff);
    handler_.character(valid ? code_ : replacement, valid ? body_ : replacement_text);
    enter(State::ground);
  }
}

void SequenceReader::continue_escape(char byte) {
  // `k` is the window title of screen and tmux.
  constexpr std::string_view string_openers = "PX^_k";
  if (body_.empty() && (byte == '[' || byte == ']')) {
    enter(byte == '[' ? State::csi : State::osc);
  } else if (body_.empty() && is_one_of(byte, string_openers)) {
    enter(State::string);
  } else {
    keep(byte);
    if (byte >= '0') {
      handler_.escape(body_);
      enter(State::ground);
    }
  }
}

void SequenceReader::enter(State state) {
  state_ = state;
  body_.clear();
}

void SequenceReader::keep(char byte) {
  if (body_.size() < longest_body) {
    body_ += byte;
  }
}

}  // namespace framegate::tmux
