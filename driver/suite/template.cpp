#include "suite/template.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "suite/quotes.h"

namespace framegate {
namespace {

using Kind = Shape::Kind;

constexpr std::string_view opening = "${{";
constexpr std::string_view closing = "}}";
constexpr size_t max_text_bytes = size_t{16} << 20U;

// Writes each ASCII byte that is not a letter, a digit or in `kept` by `format`.
std::string escape(std::string_view text, std::string_view kept,
                   fmt::format_string<unsigned> format) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain =
        std::isalnum(byte) != 0 || kept.find(c) != std::string_view::npos || byte >= 0x80;
    escaped += plain ? std::string(1, c) : fmt::format(format, unsigned{byte});
  }
  return escaped;
}

class Filler {
 public:
  explicit Filler(Kind kind) : kind_(kind) {}

  void add_literal(std::string_view text) { text_ += text; }

  void add_value(const Json& value, bool alone) {
    text_ += quote(value, alone);
    if (text_.size() + preamble_.size() > max_text_bytes) {
      throw BadInput("this text grows past the limit of {} MiB", max_text_bytes >> 20U);
    }
  }

  std::string text() const { return preamble_ + text_; }

 private:
  std::string quote(const Json& value, bool alone) {
    std::string text = plain_text(value);
    switch (kind_) {
      case Kind::shell:
        return for_shell(text);
      case Kind::script:
        return for_script(value);
      case Kind::url:
        return text_.find('?') == std::string::npos ? text : percent_encode(text);
      case Kind::selector:
        return alone ? text : for_selector(text);
      case Kind::pattern:
        return alone ? text : escape(text, " _", "\\x{:02x}");
      default:
        return text;
    }
  }

  // Through a variable, so that it cannot become code even where we misjudge the quotes around it.
  std::string for_shell(const std::string& text) {
    if (shell_quote(text) == text) {
      return text;
    }
    const std::string variable = fmt::format("_value{}", ++variables_);
    preamble_ += fmt::format("{}={}; ", variable, shell_quote(text));
    const Quote quote = open_shell_quote(text_);
    if (quote == Quote::literal_document) {
      throw BadInput(
          "a here-document with a quoted delimiter cannot take this value: drop the quotes, or "
          "pass the value through `env`");
    }
    std::string use = "${" + variable + "}";
    if (quote == Quote::expanding) {
      return use;
    }
    return quote == Quote::literal ? "'\"" + use + "\"'" : "\"" + use + "\"";
  }

  std::string for_script(const Json& value) const {
    std::string escaped = escape(plain_text(value), " _", "\\u{:04x}");
    if (ends_in_script_string(text_)) {
      return escaped;
    }
    if (value.is_structured()) {
      return "JSON.parse(\"" + escaped + "\")";
    }
    return value.is_string() ? "\"" + escaped + "\"" : to_text(value);
  }

  std::string for_selector(const std::string& text) const {
    // A name cannot begin with a bare digit, and the number in :nth-child() must.
    const bool begins_name = text_.ends_with('#') || text_.ends_with('.') || text_.ends_with('=');
    if (begins_name && !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0) {
      return fmt::format("\\3{} {}", text[0], escape(text.substr(1), "-_", "\\{:x} "));
    }
    return escape(text, "-_", "\\{:x} ");
  }

  Kind kind_;
  std::string preamble_;
  std::string text_;
  int variables_ = 0;
};

}  // namespace

std::optional<std::string> sole_template(std::string_view text) {
  if (!text.starts_with(opening) || text.find(closing) != text.size() - closing.size()) {
    return std::nullopt;
  }
  return std::string(trim(text.substr(opening.size(), text.find(closing) - opening.size())));
}

const Json& value_of(const std::string& name, const Scope& scope) {
  const Json* value = name.empty() ? nullptr : scope.find(name);
  if (value == nullptr) {
    throw BadInput("there is no value named '{}' here.{}", name, suggestion(name, scope.names()));
  }
  return *value;
}

std::optional<std::string> fill_text(std::string_view text, Kind kind, const Scope& scope) {
  const bool alone = sole_template(text).has_value();
  Filler filler(kind);
  bool later = false;
  for (size_t at = 0; (at = text.find(opening)) != std::string_view::npos;) {
    if (at > 0 && text[at - 1] == '$') {
      filler.add_literal(text.substr(0, at - 1));
      filler.add_literal(opening);
      text.remove_prefix(at + opening.size());
      continue;
    }
    const size_t end = text.find(closing, at);
    if (end == std::string_view::npos) {
      throw BadInput("{} is never closed; write ${} for those characters themselves", opening,
                     opening);
    }
    const std::string name(trim(text.substr(at + opening.size(), end - at - opening.size())));
    const Json& value = value_of(name, scope);
    later = later || Scope::is_later(value);
    filler.add_literal(text.substr(0, at));
    filler.add_value(value, alone);
    text.remove_prefix(end + closing.size());
  }
  filler.add_literal(text);
  return later ? std::nullopt : std::optional(filler.text());
}

Json escape_templates(const Json& value) {
  if (value.is_string()) {
    return replace_all(value.get<std::string>(), opening, "$${{");
  }
  Json escaped = value;
  for (auto part = escaped.begin(); escaped.is_structured() && part != escaped.end(); ++part) {
    *part = escape_templates(*part);
  }
  return escaped;
}

}  // namespace framegate
