#include "image/chunks.h"

#include <isa-l/crc.h>

#include <array>

namespace framegate::image {
namespace {

using namespace std::string_view_literals;

constexpr size_t chunk_overhead = 12;  // length, type and checksum
constexpr int64_t best_deflate_ratio = 1032;

uint32_t big_endian(std::string_view bytes) {
  uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) {
    value = value << 8 | static_cast<uint8_t>(byte);
  }
  return value;
}

uint32_t checksum(std::string_view bytes) {
  return crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

BadInput cut_off(Png png) {
  return BadInput("{}: the PNG file is cut off after {} bytes. Copy or capture it again.", png.name,
                  png.bytes.size());
}

void check_signature(Png png) {
  const std::string_view bytes = png.bytes;
  if (bytes.starts_with(png_signature)) {
    return;
  }
  if (bytes.empty()) {
    throw BadInput("{}: the file is empty. Restore it, or capture it again.", png.name);
  }
  if (png_signature.starts_with(bytes)) {
    throw cut_off(png);
  }
  if (bytes.substr(0, 64).find("version https://git-lfs") != std::string_view::npos) {
    throw BadInput("{}: this is a Git LFS pointer, not the image. Run `git lfs pull`.", png.name);
  }
  if (bytes.starts_with("\x89PNG")) {
    throw BadInput(
        "{}: the PNG file is corrupt: its line endings were converted. Mark *.png as binary in "
        ".gitattributes, and restore it.",
        png.name);
  }
  constexpr std::array formats{std::pair{"\xff\xd8\xff"sv, "JPEG"}, std::pair{"GIF8"sv, "GIF"},
                               std::pair{"RIFF"sv, "WebP"}, std::pair{"BM"sv, "BMP"}};
  for (const auto& [magic, format] : formats) {
    if (bytes.starts_with(magic)) {
      throw BadInput("{}: this is a {} file, not a PNG. Save it as PNG.", png.name, format);
    }
  }
  throw BadInput("{}: this is not a PNG file (wrong signature). Save it as PNG.", png.name);
}

bool valid_depth(ColourType type, int depth) {
  const bool packed = depth == 1 || depth == 2 || depth == 4;
  switch (type) {
    case ColourType::grey:
      return packed || depth == 8 || depth == 16;
    case ColourType::palette:
      return packed || depth == 8;
    case ColourType::rgb:
    case ColourType::grey_alpha:
    case ColourType::rgba:
      return depth == 8 || depth == 16;
  }
  return false;
}

void read_header(std::string_view header, Chunks& chunks) {
  const int64_t width = big_endian(header);
  const int64_t height = big_endian(header.substr(4));
  if (width > max_side || height > max_side || width * height > max_area) {
    throw BadInput(
        "{}: {}x{} is too large: the limit is {} megapixels, and {} pixels a side. Capture it in "
        "parts.",
        chunks.png.name, width, height, max_area / 1'000'000, max_side);
  }
  chunks.header = header;
  chunks.size = {static_cast<int>(width), static_cast<int>(height)};
  chunks.bit_depth = static_cast<uint8_t>(header[8]);
  chunks.colour_type = static_cast<ColourType>(header[9]);
  chunks.interlaced = header[12] == 1;
  if (width == 0 || height == 0 || !valid_depth(chunks.colour_type, chunks.bit_depth) ||
      header[10] != 0 || header[11] != 0 || static_cast<uint8_t>(header[12]) > 1) {
    throw corrupt(chunks.png, "its header is invalid");
  }
}

bool is_critical(std::string_view type) {
  return (type[0] & 0x20) == 0;
}

}  // namespace

BadInput corrupt(Png png, std::string_view cause) {
  return BadInput("{}: the PNG file is corrupt: {}. Restore it, or capture it again.", png.name,
                  cause);
}

Chunks read_chunks(Png png) {
  check_signature(png);
  Chunks chunks{.png = png};
  std::string_view rest = png.bytes.substr(png_signature.size());
  while (true) {
    const size_t length = big_endian(rest);
    if (rest.size() < chunk_overhead + length) {
      throw cut_off(png);
    }
    const std::string_view type = rest.substr(4, 4);
    const std::string_view content = rest.substr(8, length);
    // Like other readers, pass over damage to a chunk that has no bearing on the pixels.
    if ((is_critical(type) || type == "tRNS") &&
        checksum(rest.substr(4, 4 + length)) != big_endian(rest.substr(8 + length))) {
      throw corrupt(png, fmt::format("the chunk at byte {} fails its CRC checksum",
                                     png.bytes.size() - rest.size()));
    }
    rest.remove_prefix(chunk_overhead + length);

    if (chunks.header.empty()) {
      if (type != "IHDR" || length != 13) {
        throw corrupt(png, "it does not begin with a header");
      }
      read_header(content, chunks);
    } else if (type == "IDAT") {
      chunks.data.push_back(content);
    } else if (type == "PLTE") {
      chunks.palette = content;
    } else if (type == "tRNS") {
      chunks.transparency = content;
    } else if (type == stamp_chunk) {
      chunks.stamp = content;
    } else if (type == "IEND") {
      break;
    } else if (is_critical(type)) {
      throw corrupt(png, "it has a critical chunk of an unknown kind");
    }
  }
  if (chunks.data.empty()) {
    throw corrupt(png, "it has no pixel data");
  }
  // Refused here, before memory is set aside for an image that the file cannot hold.
  if (chunks.size.area() * chunks.bit_depth / 8 > best_deflate_ratio * std::ssize(png.bytes)) {
    throw corrupt(png, "its pixel data ends before the last row");
  }
  return chunks;
}

Size size_of(Png png) {
  return read_chunks(png).size;
}

void append_big_endian(std::string& bytes, uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    bytes += static_cast<char>(value >> shift);
  }
}

void append_chunk(std::string& file, std::string_view type, std::string_view content) {
  append_big_endian(file, content.size());
  const size_t start = file.size();
  file.append(type).append(content);
  append_big_endian(file, checksum(std::string_view(file).substr(start)));
}

std::string begin_png(Size size, ColourType colour_type) {
  std::string header;
  append_big_endian(header, size.width);
  append_big_endian(header, size.height);
  header += {8, static_cast<char>(colour_type), 0, 0, 0};
  std::string file(png_signature);
  append_chunk(file, "IHDR", header);
  return file;
}

}  // namespace framegate::image
