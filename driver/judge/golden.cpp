#include "judge/golden.h"

#include "base/encoding.h"
#include "base/text.h"
#include "image/chunks.h"
#include "image/golden.h"
#include "judge/conclude.h"
#include "tmux/screen/format.h"

namespace framegate {
namespace {

using namespace std::string_view_literals;

// The renderer is a text chunk right after the header, with a line "part=version" for each part.
constexpr size_t header_end = 33;
constexpr std::string_view chunk_type = "tEXt";
constexpr std::string_view keyword = "Renderer\0"sv;

}  // namespace

bool is_screen(std::string_view golden) {
  return golden.ends_with(".screen");
}

std::string make_candidate(std::string_view golden, std::string_view capture,
                           const Labels& renderer) {
  if (is_screen(golden)) {
    return std::string(capture);
  }
  Strings lines;
  for (const auto& [part, version] : renderer) {
    if (part != "tmux") {
      lines.push_back(fmt::format("{}={}", part, version));
    }
  }
  std::string chunk;
  image::append_chunk(chunk, chunk_type, std::string(keyword) + join(lines, "\n"));
  return image::make_golden({capture, golden}).insert(header_end, chunk);
}

std::string origin_hash(std::string_view golden, std::string_view bytes) {
  return is_screen(golden) ? sha256(bytes) : image::capture_hash(bytes).value_or("");
}

Labels renderer_of(std::string_view bytes) {
  constexpr size_t length_bytes = 4;
  constexpr size_t content_at = header_end + length_bytes + chunk_type.size();
  if (bytes.size() < content_at ||
      !bytes.substr(header_end + length_bytes).starts_with(chunk_type)) {
    return {};
  }
  size_t length = 0;
  for (const unsigned char byte : bytes.substr(header_end, length_bytes)) {
    length = (length << 8U) | byte;
  }
  const std::string_view content = bytes.substr(content_at, length);
  Labels renderer;
  if (content.starts_with(keyword)) {
    for (const std::string& line : split(content.substr(keyword.size()), '\n')) {
      if (const size_t equals = line.find('='); equals != std::string::npos) {
        renderer[line.substr(0, equals)] = line.substr(equals + 1);
      }
    }
  }
  return renderer;
}

Strings renderer_changes(const Labels& then, const Labels& now) {
  Strings changes;
  for (const auto& [part, version] : then) {
    if (const auto found = now.find(part); found != now.end() && found->second != version) {
      changes.push_back(fmt::format("{} {} is now {}", part, version, found->second));
    }
  }
  return changes;
}

void require_sound(std::string_view golden, std::string_view bytes) {
  if (is_screen(golden)) {
    tmux::parse_screen(bytes, golden);
  } else {
    image::size_of({bytes, golden});
  }
}

// A var may rename stills.
bool knows_every_golden(const RunOptions& options) {
  return kind_of(options) == RunKind::full && options.vars.empty();
}

}  // namespace framegate
