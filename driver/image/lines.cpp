#include "image/lines.h"

#include <unordered_map>

#include "image/kernels.h"
#include "image/pixel.h"

namespace framegate::image {
namespace {

constexpr size_t most_colours = 256;
// Below this, a palette costs more bytes than it saves.
constexpr size_t pixels_for_each_colour = 1000;

}  // namespace

// In place: each narrower line ends before the pixels that are still to be read.
template <typename Write>
void Lines::narrow(int channels, Write write) {
  uint8_t* out = bytes_.data() + 1 + static_cast<size_t>(layout_.size.width) * channels;
  for (int y = 0; y < layout_.size.height; ++y) {
    const uint8_t* row = line(y) + 1;
    *out++ = static_cast<uint8_t>(Filter::none);
    for (int x = 0; x < layout_.size.width; ++x, out += channels) {
      write(pixel_at(row, x, layout_.channels), out);
    }
  }
  layout_.channels = channels;
}

Lines::Lines(const Chunks& chunks)
    : layout_(layout_of(chunks)), bytes_(stride() * (layout_.size.height + 1)) {
  std::memset(bytes_.data(), 0, stride());
  const auto decoder = open_decoder(chunks, layout_, Memory::reused);
  for (int y = 0; y < layout_.size.height; ++y) {
    *line(y) = static_cast<uint8_t>(Filter::none);
    decoder->read_row(line(y) + 1);
  }
  if (layout_.channels == 4 && is_opaque()) {
    narrow(3, [](Pixel pixel, uint8_t* out) { std::memcpy(out, &pixel, 3); });
  }
  if (layout_.channels == 3) {
    try_palette();
  }
}

ColourType Lines::colour_type() const {
  if (layout_.channels == 1) {
    return ColourType::palette;
  }
  return layout_.channels == 3 ? ColourType::rgb : ColourType::rgba;
}

bool Lines::is_opaque() const {
  Pixel common = ~Pixel{0};
  for (int y = 0; y < layout_.size.height && alpha(common) == 255; ++y) {
    for (int x = 0; x < layout_.size.width; ++x) {
      common &= pixel_at(line(y) + 1, x, 4);
    }
  }
  return alpha(common) == 255;
}

void Lines::try_palette() {
  const size_t limit = std::min(most_colours, layout_.size.area() / pixels_for_each_colour);
  std::unordered_map<Pixel, uint8_t> indices;
  std::string colours;
  Pixel last = 0;  // no opaque pixel is this
  for (int y = 0; y < layout_.size.height; ++y) {
    for (int x = y > 0 && repeats(y) ? layout_.size.width : 0; x < layout_.size.width; ++x) {
      const Pixel pixel = pixel_at(line(y) + 1, x, 3);
      if (pixel != last && indices.try_emplace(pixel, indices.size()).second) {
        colours.append(reinterpret_cast<const char*>(&pixel), 3);
        if (indices.size() > limit) {
          return;
        }
      }
      last = pixel;
    }
  }
  palette_ = std::move(colours);
  narrow(1, [&, index = indices[last]](Pixel pixel, uint8_t* out) mutable {
    if (pixel != last) {
      last = pixel;
      index = indices[pixel];
    }
    *out = index;
  });
}

}  // namespace framegate::image
