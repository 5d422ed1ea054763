#pragma once

#include <string>

#include "image/decoder.h"

namespace framegate::image {

struct Encoded {
  ColourType colour_type;
  std::string data;  // for an IDAT chunk
};

// The same pixels, at 8 bits a channel, compressed for keeping. Throws BadInput.
Encoded encode_again(const Chunks& chunks);

}  // namespace framegate::image
