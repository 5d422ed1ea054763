#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace framegate::image {

// Both give a zlib stream.
std::string deflate_quickly(std::span<const uint8_t> bytes);
// Levels are libdeflate's, from 1 to 12.
std::string deflate_tightly(std::span<const uint8_t> bytes, int level);

}  // namespace framegate::image
