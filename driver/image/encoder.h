#pragma once

#include <string>

#include "image/decoder.h"

namespace framegate::image {

// A PNG file of the same pixels, at 8 bits a channel, compressed for keeping. Throws BadInput.
std::string encode_again(const Chunks& chunks);

}  // namespace framegate::image
