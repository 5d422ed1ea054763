#include "image/golden.h"

#include "base/encoding.h"
#include "image/encoder.h"

namespace framegate::image {
namespace {

constexpr size_t hash_size = 32;
constexpr size_t seal_size = 8;
constexpr size_t end_chunk_size = 12;
constexpr size_t smallest_stamped_file = 2048;

std::string from_hex(const std::string& hex) {
  std::string bytes;
  for (size_t at = 0; at < hex.size(); at += 2) {
    bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  }
  return bytes;
}

// The capture's hash, then a seal that ties it to everything which decides the golden's pixels.
std::string stamp_for(std::string_view hash, const Chunks& golden) {
  std::string sealed(hash);
  sealed.append(golden.header).append(golden.palette).append(golden.transparency);
  for (const std::string_view part : golden.data) {
    sealed += part;
  }
  return std::string(hash) + from_hex(sha256(sealed)).substr(0, seal_size);
}

}  // namespace

std::string make_golden(Png capture) {
  std::string file = encode_again(read_chunks(capture));
  if (file.size() < smallest_stamped_file) {
    return file;
  }
  std::string stamp;
  append_chunk(stamp, stamp_chunk, stamp_for(from_hex(sha256(capture.bytes)), read_chunks({file})));
  return file.insert(file.size() - end_chunk_size, stamp);
}

std::optional<std::string> capture_hash(std::string_view golden) {
  try {
    const Chunks chunks = read_chunks({golden});
    const std::string_view hash = chunks.stamp.substr(0, hash_size);
    if (chunks.stamp.size() != hash_size + seal_size || chunks.stamp != stamp_for(hash, chunks)) {
      return std::nullopt;
    }
    std::string hex;
    for (const char byte : hash) {
      hex += fmt::format("{:02x}", static_cast<uint8_t>(byte));
    }
    return hex;
  } catch (const BadInput&) {
    return std::nullopt;  // comparing it will name the damage
  }
}

}  // namespace framegate::image
