// Plain whole-image versions. Every rule counts each pixel that is more than noise apart.
#include <png.h>

#include <algorithm>

#include "base/encoding.h"
#include "image/chunks.h"
#include "image/explain.h"
#include "image/golden.h"

namespace framegate::image {
namespace {

std::vector<uint8_t> decode(Png png) {
  png_image file{.version = PNG_IMAGE_VERSION};
  std::vector<uint8_t> pixels(size_of(png).area() * 4);
  png_image_begin_read_from_memory(&file, png.bytes.data(), png.bytes.size());
  file.format = PNG_FORMAT_RGBA;
  if (png_image_finish_read(&file, nullptr, pixels.data(), 0, nullptr) == 0) {
    throw corrupt(png, file.message);
  }
  return pixels;
}

std::string seal(const Chunks& chunks, std::string_view hash) {
  std::string bound(hash);
  bound.append(chunks.header).append(chunks.palette).append(chunks.transparency);
  for (const auto part : chunks.data) {
    bound += part;
  }
  return std::string(hash) + sha256(bound);
}

}  // namespace

Rule parse_rule(std::string_view name) {
  if (name == "default") {
    return Rule::standard;
  }
  if (name == "playwright") {
    return Rule::playwright;
  }
  if (name == "exact") {
    return Rule::exact;
  }
  throw BadInput("Unknown rule '{}'. Use default, playwright or exact.", name);
}

std::string_view name_of(RegionKind kind) {
  constexpr std::string_view names[] = {"moved", "recoloured", "added", "removed", "changed"};
  return names[static_cast<int>(kind)];
}

std::string describe(const Region& region) {
  return std::string(name_of(region.kind));
}

Explanation explain(Png expected, Png actual, const Tolerance& tolerance, DiffImage, Threads) {
  Explanation result{.comparison = {.expected = size_of(expected), .actual = size_of(actual)}};
  Comparison& found = result.comparison;
  const Size size = found.actual;
  const auto before = decode(expected);
  auto after = decode(actual);
  const int noise = tolerance.rule == Rule::exact ? 0 : 2;
  for (size_t at = 0; at < after.size(); at += 4) {
    if (found.expected != size || !std::equal(&after[at], &after[at] + 4, &before[at],
                                              [&](int a, int b) { return abs(a - b) <= noise; })) {
      ++found.pixels;
      after[at] = after[at + 3] = 255;
      after[at + 1] = after[at + 2] = 0;
    }
  }
  found.same = found.expected == size && found.pixels <= tolerance.max_pixels.value_or(0);
  if (!found.same) {
    result.regions.push_back({.box = {0, 0, size.width, size.height}, .pixels = found.pixels});
    png_image file{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<uint32_t>(size.width),
                   .height = static_cast<uint32_t>(size.height),
                   .format = PNG_FORMAT_RGBA};
    size_t length = PNG_IMAGE_PNG_SIZE_MAX(file);
    result.diff_png.resize(length);
    png_image_write_to_memory(&file, result.diff_png.data(), &length, 0, after.data(), 0, nullptr);
    result.diff_png.resize(length);
  }
  return result;
}

Comparison compare(Png expected, Png actual, const Tolerance& tolerance, Threads) {
  return explain(expected, actual, tolerance).comparison;
}

std::string make_golden(Png capture) {
  const Chunks chunks = read_chunks(capture);
  std::string file(capture.bytes.substr(0, capture.bytes.size() - 12));
  append_chunk(file, stamp_chunk, seal(chunks, sha256(capture.bytes)));
  append_chunk(file, "IEND", "");
  return file;
}

std::optional<std::string> capture_hash(std::string_view golden) {
  try {
    const Chunks chunks = read_chunks({golden});
    const std::string hash(chunks.stamp.substr(0, 64));
    return chunks.stamp == seal(chunks, hash) ? std::optional(hash) : std::nullopt;
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

}  // namespace framegate::image
