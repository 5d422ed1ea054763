#include "base/text.h"

#include <fnmatch.h>

#include <algorithm>
#include <numeric>

namespace framegate {
namespace {

// Edits between two names, where swapping neighbours counts as one.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> before_last(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    joined += &part == parts.data() ? "" : separator;
    joined += part;
  }
  return joined;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

bool mentions(std::string_view text, const std::vector<std::string>& signs) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(
      signs, [&](const std::string& sign) { return lower.find(sign) != std::string::npos; });
}

std::string plain_lines(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::vector<std::string> characters(std::string_view text) {
  std::vector<std::string> points;
  for (const char byte : text) {
    if (points.empty() || !continues_character(byte)) {
      points.emplace_back();
    }
    points.back() += byte;
  }
  return points;
}

std::string indent(std::string_view text, std::string_view prefix) {
  return std::string(prefix) + replace_all(text, "\n", "\n" + std::string(prefix));
}

std::string shorten(std::string_view text, size_t limit) {
  if (text.size() <= limit) {
    return std::string(text);
  }
  while (limit > 0 && continues_character(text[limit])) {
    --limit;
  }
  return std::string(text.substr(0, limit)) + "…";
}

std::string shell_quote(std::string_view text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./:,+@%").find(c) != std::string_view::npos;
  });
  return plain ? std::string(text) : "'" + replace_all(text, "'", "'\\''") + "'";
}

bool glob_matches(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  const std::string lower = lower_case(typed.substr(0, 100));
  size_t least = std::max<size_t>(lower.size() / 3, 1) + 1;
  const std::string* nearest = nullptr;
  for (const std::string& name : names) {
    const size_t distance = edit_distance(lower, lower_case(name));
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest != nullptr ? " Did you mean '" + *nearest + "'?" : "";
}

std::string_view tool_version() {
  return FRAMEGATE_VERSION;
}

}  // namespace framegate
