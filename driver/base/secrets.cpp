#include "base/secrets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "base/json.h"
#include "base/text.h"

namespace framegate {
namespace {

// Less than this of a value tells little, and may well be some other text.
constexpr size_t telling = 8;

std::string as_in_json(const std::string& text) {
  const std::string quoted = to_text(text);
  return quoted.substr(1, quoted.size() - 2);
}

std::set<std::string> list_spellings(unsigned byte) {
  const std::string plain(1, static_cast<char>(byte));
  if (std::isalnum(static_cast<int>(byte)) != 0) {
    return {plain};
  }
  std::set<std::string> spellings = {plain, fmt::format("%{:02X}", byte),
                                     fmt::format("%{:02x}", byte)};
  if (byte < 0x80) {
    for (const std::string& escaped :
         {plain, as_in_json(plain), fmt::format("\\u{:04x}", byte), fmt::format("\\x{:02x}", byte),
          fmt::format("\\{:x} ", byte), "\\" + plain, replace_all(plain, "'", "'\\''"),
          replace_all(plain, " ", "+")}) {
      spellings.insert({escaped, as_in_json(escaped)});
    }
  }
  return spellings;
}

// Encoders differ in what they escape, so each byte may have any of its spellings.
const std::set<std::string>& spellings_of(unsigned char byte) {
  static const auto table = [] {
    std::array<std::set<std::string>, 256> all;
    for (unsigned each = 0; each < all.size(); ++each) {
      all.at(each) = list_spellings(each);
    }
    return all;
  }();
  return table.at(byte);
}

// How many bytes at the start of `text` spell `value`, or none.
size_t spelled_length(std::string_view text, std::string_view value) {
  std::set<size_t> ends = {0};
  for (size_t done = 0; done < value.size() && !ends.empty(); ++done) {
    for (const size_t end : std::exchange(ends, {})) {
      if (done >= telling && text.substr(end).starts_with("…")) {
        return end;
      }
      for (const std::string& spelling : spellings_of(value[done])) {
        if (text.substr(end).starts_with(spelling)) {
          ends.insert(end + spelling.size());
        }
      }
    }
  }
  return ends.empty() ? 0 : *ends.rbegin();
}

}  // namespace

Secrets::Secrets(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const char* value = std::getenv(name.c_str());
    if (value == nullptr || *value == '\0') {
      continue;
    }
    values_.emplace_back(value);
    // A log's excerpt shows a value of several lines one line at a time.
    for (const std::string& line : split(value, '\n')) {
      if (trim(line).size() >= telling && trim(line) != value) {
        values_.emplace_back(trim(line));
      }
    }
  }
}

std::vector<Secrets::Span> Secrets::find(std::string_view text) const {
  std::vector<Span> found;
  for (const std::string& value : values_) {
    // As far as it has but one spelling.
    const auto plain_end = std::ranges::find_if(
        value, [](unsigned char byte) { return spellings_of(byte).size() > 1; });
    const std::string lead = std::string(value.begin(), plain_end).substr(0, telling);
    for (const std::string& start : lead.empty() ? spellings_of(value[0]) : std::set{lead}) {
      for (size_t at = 0; (at = text.find(start, at)) != std::string_view::npos; ++at) {
        if (const size_t length = spelled_length(text.substr(at), value); length > 0) {
          found.push_back({at, at + length});
        }
      }
    }
  }
  std::ranges::sort(found, {}, &Span::begin);
  std::vector<Span> joined;
  for (const Span& span : found) {
    if (joined.empty() || span.begin >= joined.back().end) {
      joined.push_back(span);
    }
    joined.back().end = std::max(joined.back().end, span.end);
  }
  return joined;
}

std::string Secrets::mask(std::string_view text) const {
  std::string masked;
  size_t copied = 0;
  for (const auto [begin, end] : find(text)) {
    masked.append(text.substr(copied, begin - copied)).append("***");
    copied = end;
  }
  return masked.append(text.substr(copied));
}

}  // namespace framegate
