#include "image/diff_image.h"

#include "image/deflate.h"
#include "image/kernels.h"

namespace framegate::image {
namespace {

// One byte a pixel, through a palette, is a third of the work to compress.
constexpr int shades = 8;
enum Ink : uint8_t { white = shades - 1, changed, moved, changed_outline, moved_outline };

std::string palette() {
  std::string colours;
  for (int shade = 0; shade < shades; ++shade) {
    colours.append(3, static_cast<char>(255 - 13 * (shades - 1 - shade)));
  }
  for (const int rgb : {0xff1f3d, 0x4d9fff, 0xa3001b, 0x0b4fb3}) {
    colours += {static_cast<char>(rgb >> 16), static_cast<char>(rgb >> 8), static_cast<char>(rgb)};
  }
  return colours;
}

// By the green channel, over white.
void fade(const uint8_t* row, Layout layout, uint8_t* out) {
  constexpr int levels_a_shade = 256 / shades;
  if (layout.channels == 3) {
    for (ptrdiff_t x = 0; x < layout.size.width; ++x) {
      out[x] = row[3 * x + 1] / levels_a_shade;
    }
    return;
  }
  for (ptrdiff_t x = 0; x < layout.size.width; ++x) {
    out[x] = (255 - (255 - row[4 * x + 1]) * row[4 * x + 3] / 255) / levels_a_shade;
  }
}

void paint(Plane canvas, const Mask& mask, Ink ink) {
  mask.for_each_span([&](Span span) {
    std::memset(canvas.data + canvas.stride * span.y + span.begin, ink, span.end - span.begin);
  });
}

}  // namespace

std::string draw_diff(const Differences& differences, const Findings& findings,
                      VisionSource vision) {
  const Picture& actual = differences.pictures.actual();
  const Size size = actual.layout.size;
  const size_t stride = size.width + 1;  // each row follows its filter type
  const Buffer lines(stride * size.height);
  const Plane canvas{lines.data() + 1, size, stride};
  for (int y = 0; y < size.height; ++y) {
    uint8_t* line = lines.data() + stride * y;
    if (y > 0 && actual.rows[y] == actual.rows[y - 1]) {
      std::memcpy(line, line - stride, stride);
    } else {
      *line = static_cast<uint8_t>(Filter::none);
      fade(actual.rows[y], actual.layout, line + 1);
    }
  }
  paint(canvas, differences.changed, changed);
  paint(canvas, findings.moved, moved);
  for (const Region& region : findings.regions) {
    vision()->annotate(canvas, region.box, describe(region).c_str(),
                       region.kind == RegionKind::moved ? moved_outline : changed_outline, white);
  }

  std::string file = begin_png(size, ColourType::palette);
  append_chunk(file, "PLTE", palette());
  append_chunk(file, "IDAT", deflate_quickly({lines.data(), stride * size.height}));
  append_chunk(file, "IEND", "");
  return file;
}

}  // namespace framegate::image
