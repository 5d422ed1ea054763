#include "tmux/control_parser.h"

#include <utility>

#include "tmux/screen/style_words.h"

namespace framegate::tmux {
namespace {

// Control characters and the backslash come as three octal digits.
std::string unescape(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    const auto code = text[at] == '\\' ? parse_count(text.substr(at + 1, 3), 8) : std::nullopt;
    bytes += code ? static_cast<char>(*code) : text[at];
    at += code ? 3 : 0;
  }
  return bytes;
}

}  // namespace

ControlEvent ControlParser::read(std::string_view line) {
  using Kind = ControlEvent::Kind;
  const size_t space = line.find(' ');
  const std::string_view word = line.substr(0, space);
  const std::string_view rest = space == std::string_view::npos ? "" : line.substr(space + 1);

  if (!block_.empty()) {
    if ((word != "%end" && word != "%error") || rest != block_) {
      answer_.append(line) += '\n';
      return {};
    }
    block_.clear();
    return {word == "%end" ? Kind::reply : Kind::failure, std::exchange(answer_, {})};
  }
  if (word == "%output") {
    const size_t after_pane = rest.find(' ');
    return {Kind::output,
            after_pane == std::string_view::npos ? "" : unescape(rest.substr(after_pane + 1))};
  }
  if (word == "%begin") {
    block_ = rest;
  }
  return word == "%exit" ? ControlEvent{Kind::exit, std::string(rest)} : ControlEvent{};
}

}  // namespace framegate::tmux
