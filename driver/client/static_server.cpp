#include "client/static_server.h"

#include <charconv>
#include <fstream>

#include "base/error.h"
#include "client/address.h"
#include "client/mime.h"

namespace framegate {
namespace {

struct ByteRange {
  uint64_t first = 0;
  uint64_t end = 0;
};

std::optional<uint64_t> whole_number(std::string_view text) {
  uint64_t number = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), number);
  return problem == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

// Nothing for a header that is not one range of bytes, which gets the whole file.
std::optional<ByteRange> parse_range(std::string_view header, uint64_t size) {
  constexpr std::string_view unit = "bytes=";
  const size_t dash = header.find('-');
  if (!header.starts_with(unit) || dash == std::string_view::npos) {
    return std::nullopt;
  }
  const auto first = whole_number(header.substr(unit.size(), dash - unit.size()));
  const auto last = whole_number(header.substr(dash + 1));
  if (first && (last || header.ends_with('-'))) {
    return ByteRange{*first, last && *last < size ? *last + 1 : size};
  }
  if (last && dash == unit.size()) {
    return ByteRange{size - std::min(size, *last), size};
  }
  return std::nullopt;
}

void refuse(Incoming& request, int status, std::string_view text, Headers headers = {}) {
  headers.emplace("Content-Type", "text/plain");
  request.begin(status, headers, text.size());
  request.write(text);
}

void send_file(Incoming& request, const fs::path& path, std::ifstream& file) {
  const uint64_t size = fs::file_size(path);
  const std::optional<ByteRange> range = parse_range(request.headers["range"], size);
  if (range && range->first >= range->end) {
    refuse(request, 416, "No such range\n", {{"Content-Range", fmt::format("bytes */{}", size)}});
    return;
  }
  auto [at, end] = range.value_or(ByteRange{0, size});
  Headers headers = {{"Content-Type", mime_type(path)}, {"Accept-Ranges", "bytes"}};
  if (range) {
    headers["Content-Range"] = fmt::format("bytes {}-{}/{}", at, end - 1, size);
  }
  request.begin(range ? 206 : 200, headers, end - at);
  file.seekg(static_cast<std::streamoff>(at));
  file.exceptions(std::ios::failbit);
  for (std::string piece; at < end; at += piece.size()) {
    piece.resize(std::min(end - at, uint64_t{1} << 18U));
    file.read(piece.data(), std::ssize(piece));
    request.write(piece);
  }
}

void serve(const fs::path& folder, Incoming& request) {
  if (request.method != "GET" && request.method != "HEAD") {
    refuse(request, 405, "Only GET and HEAD are served\n", {{"Allow", "GET, HEAD"}});
    return;
  }
  const std::string written = request.target.substr(0, request.target.find('?'));
  const fs::path relative = fs::path(percent_decode(written)).relative_path();
  fs::path path = folder / relative;
  std::error_code absent;
  if (fs::is_directory(path, absent) && stays_inside(relative / "index.html")) {
    if (!written.ends_with('/')) {  // or the page's relative links would start one folder too high
      const std::string name = written.substr(written.rfind('/') + 1);
      refuse(request, 301, "Moved\n",
             {{"Location", "./" + name + "/" + request.target.substr(written.size())}});
      return;
    }
    path /= "index.html";
  } else if (!fs::exists(path, absent)) {
    path += ".html";
  }
  const fs::path real = fs::canonical(path, absent);
  std::ifstream file;
  if (fs::is_regular_file(real, absent) && stays_inside(real.lexically_relative(folder))) {
    file.open(real, std::ios::binary);
  }
  if (file.is_open()) {
    send_file(request, path, file);
  } else {
    refuse(request, 404, "Not found\n");
  }
}

fs::path real_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw Broken("cannot serve {}: there is no such folder. Does `build` make it?",
                 folder.string());
  }
  return fs::canonical(folder);
}

}  // namespace

StaticServer::StaticServer(const fs::path& folder, int port)
    : server_(port, [real = real_folder(folder)](Incoming& request) { serve(real, request); }) {}

}  // namespace framegate
