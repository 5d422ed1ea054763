#include "base/moment.h"

#include <cmath>
#include <cstdlib>
#include <ctime>

#include "base/error.h"
#include "base/text.h"

namespace framegate {

std::int64_t parse_moment(const std::string& text) {
  constexpr size_t most_digits = 15;
  if (!text.empty() && text.size() <= most_digits &&
      text.find_first_not_of("0123456789") == std::string::npos) {
    return std::stoll(text);
  }
  const std::string iso = replace_all(text, " ", "T");
  for (const char* format : {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%d"}) {
    std::tm fields{};
    char* rest = ::strptime(iso.c_str(), format, &fields);
    if (rest == nullptr) {
      continue;
    }
    const double fraction = *rest == '.' ? std::strtod(rest, &rest) : 0;
    rest = *rest == '\0' ? rest : ::strptime(rest, "%z", &fields);
    if (rest != nullptr && *rest == '\0') {
      const long offset = fields.tm_gmtoff;
      return (::timegm(&fields) - offset) * 1000 + std::llround(fraction * 1000);
    }
  }
  throw BadInput("'{}' is neither a time such as 2030-01-31T09:00:00Z nor milliseconds since 1970",
                 shorten(text));
}

}  // namespace framegate
