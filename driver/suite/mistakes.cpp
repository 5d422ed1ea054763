#include <algorithm>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "suite/document.h"

namespace framegate {
namespace {

constexpr size_t most_shown = 200;

std::string show(const Place& place, const std::string& message) {
  constexpr size_t lead = 100;  // of a very long line, what stands before the caret
  const std::string line = replace_all(place.line_text(), "\t", " ");
  const std::vector<std::string> before = characters(line.substr(0, place.column));
  const size_t shown = std::min(before.size(), lead);
  const std::string text = join({before.end() - static_cast<ptrdiff_t>(shown), before.end()}, "") +
                           shorten(line.substr(std::min<size_t>(place.column, line.size())));
  return fmt::format("{}:{}: {}\n    {}\n    {}^\n", place.describe(), before.size() + 1, message,
                     text, std::string(shown, ' '));
}

}  // namespace

std::string Place::describe() const {
  return fmt::format("{}:{}", source->name, line + 1);
}

std::string Place::line_text() const {
  return static_cast<size_t>(line) < source->lines.size() ? source->lines[line] : "";
}

void Mistakes::add(const Place& place, const std::string& message) {
  ++added_;
  // A matrix reads the same step many times.
  const bool known = std::ranges::any_of(mistakes_, [&](const auto& mistake) {
    return mistake.first.source == place.source && mistake.first.line == place.line &&
           mistake.first.column == place.column && mistake.second == message;
  });
  if (!known && mistakes_.size() < most_shown) {
    mistakes_.emplace_back(place, message);
  }
}

void Mistakes::throw_if_any() {
  if (mistakes_.empty()) {
    return;
  }
  std::ranges::stable_sort(mistakes_, {}, [](const auto& mistake) {
    return std::tie(mistake.first.source->name, mistake.first.line, mistake.first.column);
  });
  std::string text;
  for (const auto& [place, message] : mistakes_) {
    text += show(place, message);
  }
  throw BadInput("{}{}{} mistake{} in the suite; nothing was run", text,
                 mistakes_.size() == most_shown ? "at least " : "", mistakes_.size(),
                 mistakes_.size() == 1 ? "" : "s");
}

std::string quoting_hint(const Place& place) {
  const std::string line = place.line_text();
  char quote = 0;
  int depth = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const std::string_view rest = std::string_view(line).substr(at);
    if (quote != 0) {
      quote = c == quote ? '\0' : quote;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (depth > 0 && rest.starts_with("${{")) {
      return " Inside { } or [ ], put quotes around a value that holds ${{ }}.";
    } else if (rest.size() > 2 && rest.starts_with(" #") && rest[2] != ' ') {
      const std::string_view word = rest.substr(1, rest.find_first_of(" ,}]", 1) - 1);
      return fmt::format(" YAML reads {0} as a comment: write \"{0}\", with quotes.", word);
    } else {
      depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
    }
  }
  return "";
}

}  // namespace framegate
