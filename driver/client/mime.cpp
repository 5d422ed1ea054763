#include "client/mime.h"

#include <map>
#include <string_view>

#include "base/text.h"

namespace framegate {

std::string mime_type(const fs::path& file) {
  static const std::map<std::string_view, std::string_view> types = {
      {".apng", "image/apng"},
      {".avif", "image/avif"},
      {".bmp", "image/bmp"},
      {".cjs", "text/javascript"},
      {".css", "text/css"},
      {".csv", "text/csv"},
      {".flac", "audio/flac"},
      {".gif", "image/gif"},
      {".htm", "text/html"},
      {".html", "text/html"},
      {".ico", "image/x-icon"},
      {".jpeg", "image/jpeg"},
      {".jpg", "image/jpeg"},
      {".js", "text/javascript"},
      {".json", "application/json"},
      {".m4a", "audio/mp4"},
      {".map", "application/json"},
      {".md", "text/markdown"},
      {".mjs", "text/javascript"},
      {".mov", "video/quicktime"},
      {".mp3", "audio/mpeg"},
      {".mp4", "video/mp4"},
      {".ogg", "audio/ogg"},
      {".ogv", "video/ogg"},
      {".otf", "font/otf"},
      {".pdf", "application/pdf"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".ttf", "font/ttf"},
      {".txt", "text/plain"},
      {".vtt", "text/vtt"},
      {".wasm", "application/wasm"},
      {".wav", "audio/wav"},
      {".webm", "video/webm"},
      {".webmanifest", "application/manifest+json"},
      {".webp", "image/webp"},
      {".woff", "font/woff"},
      {".woff2", "font/woff2"},
      {".xhtml", "application/xhtml+xml"},
      {".xml", "application/xml"},
  };
  const auto found = types.find(lower_case(file.extension().string()));
  if (found == types.end()) {
    return "application/octet-stream";
  }
  return std::string(found->second) + (found->second.starts_with("text/") ? "; charset=utf-8" : "");
}

}  // namespace framegate
