#include "steps/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <map>

#include "base/error.h"
#include "base/text.h"

namespace framegate {
namespace {

std::string message_of(int code) {
  std::array<PCRE2_UCHAR, 256> text{};
  pcre2_get_error_message(code, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

PCRE2_SPTR bytes_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

}  // namespace

Pattern::Pattern(const std::string& source) : source_(source) {
  int problem = 0;
  size_t place = 0;
  pcre2_code* code =
      pcre2_compile(bytes_of(source), source.size(),
                    PCRE2_MATCH_INVALID_UTF | PCRE2_UTF | PCRE2_MULTILINE | PCRE2_ALT_BSUX,
                    &problem, &place, nullptr);
  if (code == nullptr) {
    throw BadInput("'{}' is not a regular expression: {}", shorten(source), message_of(problem));
  }
  code_.reset(code, pcre2_code_free);
}

const Pattern& Pattern::of(const std::string& source) {
  static std::map<std::string, Pattern> compiled;
  return compiled.try_emplace(source, source).first->second;
}

Shape Pattern::shape() {
  return shape::pattern().checked([](const Json& source) { of(source); });
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, size_t from) const {
  const auto* code = static_cast<const pcre2_code*>(code_.get());
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  const int groups = pcre2_match(code, bytes_of(text), text.size(), from, 0, data.get(), nullptr);
  if (groups == PCRE2_ERROR_NOMATCH) {
    return std::nullopt;
  }
  if (groups < 0) {
    throw Broken("cannot search for '{}': {}", shorten(source_), message_of(groups));
  }
  const size_t* ends = pcre2_get_ovector_pointer(data.get());
  const size_t* value = groups > 1 && ends[2] != PCRE2_UNSET ? ends + 2 : ends;
  return Match{ends[0], ends[1], std::string(text.substr(value[0], value[1] - value[0]))};
}

}  // namespace framegate
