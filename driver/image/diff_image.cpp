#include "image/diff_image.h"

#include "image/deflate.h"
#include "image/kernels.h"

namespace framegate::image {
namespace {

// One byte a pixel, through a palette, is a third of the work to compress.
constexpr int shades = 8;
// The shades of grey come first, then the same shades tinted blue.
enum Ink : uint8_t { white = shades - 1, changed = 2 * shades, changed_outline, moved_outline };

std::string palette() {
  std::string colours;
  const auto add = [&](int red, int green, int blue) {
    colours += {static_cast<char>(red), static_cast<char>(green), static_cast<char>(blue)};
  };
  for (int dark = shades - 1; dark >= 0; --dark) {
    add(255 - 13 * dark, 255 - 13 * dark, 255 - 13 * dark);
  }
  for (int dark = shades - 1; dark >= 0; --dark) {
    add(226 - 24 * dark, 238 - 17 * dark, 255 - 5 * dark);
  }
  add(255, 31, 61);
  add(163, 0, 27);
  add(11, 79, 179);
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

void tint(Plane canvas, Box box) {
  for (int y = box.y; y < box.bottom(); ++y) {
    for (uint8_t& shade : std::span(canvas.data + canvas.stride * y + box.x, box.width)) {
      shade |= shades;
    }
  }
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
  for (const Box box : findings.moved) {
    tint(canvas, box);
  }
  findings.differing.for_each_span([&](Span span) {
    std::memset(canvas.data + stride * span.y + span.begin, changed, span.end - span.begin);
  });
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
