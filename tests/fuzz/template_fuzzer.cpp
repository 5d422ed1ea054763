// The input is a text with templates, a zero byte, and the value of `v`.

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "suite/template.h"
#include "tests/fuzz/require.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;

std::string filled(const std::string& text, Kind kind, const std::string& value) {
  const Scope scope(Json::object({{"v", value}, {"list", Json::array({1, value})}}));
  return fill_text(text, kind, scope).value_or("");
}

// What could end a string or begin a command there.
std::string marks_of(std::string text) {
  std::erase_if(text,
                [](char c) { return std::string_view("'\"`$;\n").find(c) == std::string::npos; });
  return text;
}

void check(const std::string& text, const std::string& value) {
  const std::string escaped = escape_templates(text);
  for (const Kind kind :
       {Kind::text, Kind::shell, Kind::url, Kind::selector, Kind::script, Kind::pattern}) {
    require(filled(escaped, kind, value) == text);
    try {
      const std::string result = filled(text, kind, value);
      const bool quoted = kind == Kind::selector || kind == Kind::pattern;
      if (kind == Kind::script || (quoted && !sole_template(text))) {
        require(marks_of(result) == marks_of(filled(text, kind, "x")));
      }
    } catch (const BadInput&) {
      continue;
    }
  }
}

}  // namespace
}  // namespace framegate

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto parts = framegate::split({reinterpret_cast<const char*>(data), size}, '\0');
  framegate::check(parts.front(), parts.back());
  return 0;
}
