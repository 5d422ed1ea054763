#include "tmux/unicode.h"

#include <climits>
#include <clocale>
#include <cwchar>

#include "base/error.h"

namespace framegate::tmux {
namespace {

// This thread's locale is C.UTF-8 while one lives.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const auto utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (utf8 == nullptr) {
      throw Broken("a terminal needs the C.UTF-8 locale. Install the C library's locales");
    }
    outer_ = ::uselocale(utf8);
  }
  ~Utf8Locale() { ::uselocale(outer_); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t outer_;
};

}  // namespace

int width_of(char32_t code) {
  const Utf8Locale locale;
  const int width = ::wcwidth(static_cast<wchar_t>(code));
  if (width >= 0 || code < 0xa0) {
    return width;
  }
  // Newer than the C library. What is added to these planes is emoji and ideographs.
  return code >= 0x1f000 && code < 0x40000 ? 2 : 1;
}

std::string to_utf8(char32_t code) {
  const Utf8Locale locale;
  std::string text(MB_LEN_MAX, '\0');
  std::mbstate_t state{};
  const size_t size = std::wcrtomb(text.data(), static_cast<wchar_t>(code), &state);
  return size <= text.size() ? text.substr(0, size) : "\uFFFD";
}

}  // namespace framegate::tmux
