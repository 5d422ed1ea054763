#include "suite/quotes.h"

#include <algorithm>
#include <regex>
#include <string>
#include <vector>

#include "base/text.h"

namespace framegate {
namespace {

// Follows quotes, and the code that is nested in them.
class Nesting {
 public:
  struct Syntax {
    std::string_view quotes;
    char unescaping;     // the quote in which a backslash is plain
    char interpolating;  // the quote in which code can stand
    std::string_view code_opening;
    char code_closing;
  };

  explicit Nesting(const Syntax& syntax) : syntax_(syntax) {}

  // The quote that is open, or 0.
  char quote() const { return !open_.empty() && is_quote(open_.back()) ? open_.back() : '\0'; }

  // Gives how many characters of `rest` it took.
  size_t take(std::string_view rest) {
    const char c = rest.front();
    if (c == '\\' && (quote() == 0 || quote() != syntax_.unescaping)) {
      return 2;
    }
    if (open_.ends_with(c)) {
      open_.pop_back();
    } else if (quote() == syntax_.interpolating && rest.starts_with(syntax_.code_opening)) {
      open_ += syntax_.code_closing;
    } else if (quote() == 0 && is_quote(c)) {
      open_ += c;
    }
    return 1;
  }

 private:
  bool is_quote(char c) const { return syntax_.quotes.find(c) != std::string_view::npos; }

  Syntax syntax_;
  std::string open_;
};

size_t find_or_end(std::string_view text, std::string_view wanted, size_t from) {
  return std::min(text.find(wanted, from), text.size());
}

struct HereDocument {
  std::string delimiter;
  Quote quote;
};

// From the line break before its body to the one after its delimiter, or to npos.
size_t skip_body(std::string_view text, size_t at, const HereDocument& document) {
  for (size_t end = 0; (end = text.find('\n', at + 1)) != std::string_view::npos; at = end) {
    if (trim(text.substr(at, end - at)) == document.delimiter) {
      return end;
    }
  }
  return std::string_view::npos;
}

}  // namespace

Quote open_shell_quote(std::string_view text) {
  static const std::regex document_opening(
      R"(<<-?[ \t]{0,8}(['"\\]?)([A-Za-z_][\w.-]{0,80})['"]?)");
  Nesting nesting({"'\"", '\'', '"', "$(", ')'});
  std::vector<HereDocument> announced;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const bool in_code = nesting.quote() == 0;
    const bool begins_word = at == 0 || std::isspace(static_cast<unsigned char>(text[at - 1])) != 0;
    std::cmatch match;
    if (in_code && begins_word && rest.starts_with('#')) {
      at = find_or_end(text, "\n", at);
    } else if (in_code && rest.starts_with("<<<")) {
      at += 3;
    } else if (in_code && rest.starts_with("<<") &&
               std::regex_search(rest.begin(), rest.end(), match, document_opening,
                                 std::regex_constants::match_continuous)) {
      announced.push_back(
          {match[2], match.length(1) > 0 ? Quote::literal_document : Quote::expanding});
      at += match.length();
    } else if (in_code && rest.starts_with('\n') && !announced.empty()) {
      at = skip_body(text, at, announced.front());
      if (at == std::string_view::npos) {
        return announced.front().quote;
      }
      announced.erase(announced.begin());
    } else {
      at += nesting.take(rest);
    }
  }
  if (nesting.quote() == 0) {
    return Quote::none;
  }
  return nesting.quote() == '"' ? Quote::expanding : Quote::literal;
}

bool ends_in_script_string(std::string_view text) {
  Nesting nesting({"'\"`", '\0', '`', "${", '}'});
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (nesting.quote() == 0 && rest.starts_with("//")) {
      at = find_or_end(text, "\n", at);
    } else if (nesting.quote() == 0 && rest.starts_with("/*")) {
      at = find_or_end(text, "*/", at + 2) + 2;
    } else {
      at += nesting.take(rest);
    }
  }
  return nesting.quote() != 0;
}

}  // namespace framegate
