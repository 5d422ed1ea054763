#include "tests/image/canvas/canvas.h"

#include <csetjmp>
#include <random>
#include <span>

namespace framegate::image {
namespace {

std::vector<uint8_t> samples_of(std::span<const Pixel> row, Format format,
                                const std::vector<Pixel>& palette) {
  std::vector<uint8_t> samples;
  const auto put = [&](ptrdiff_t level) {
    samples.insert(samples.end(), format.bit_depth / 8, level);
  };
  for (const Pixel pixel : row) {
    if (format.colour_type == PNG_COLOR_TYPE_PALETTE) {
      put(std::ranges::find(palette, pixel) - palette.begin());
      continue;
    }
    for (int index = 0; index < ((format.colour_type & PNG_COLOR_MASK_COLOR) != 0 ? 3 : 1);
         ++index) {
      put(channel(pixel, index));
    }
    if ((format.colour_type & PNG_COLOR_MASK_ALPHA) != 0) {
      put(alpha(pixel));
    }
  }
  return samples;
}

std::vector<Pixel> set_palette(png_structp png, png_infop info, std::vector<Pixel> colours) {
  std::ranges::sort(colours);
  colours.erase(std::unique(colours.begin(), colours.end()), colours.end());
  std::vector<png_color> entries;
  std::vector<png_byte> opacities;
  for (const Pixel colour : colours) {
    entries.push_back({png_byte(colour), png_byte(colour >> 8), png_byte(colour >> 16)});
    opacities.push_back(alpha(colour));
  }
  png_set_PLTE(png, info, entries.data(), entries.size());
  png_set_tRNS(png, info, opacities.data(), opacities.size(), nullptr);
  return colours;
}

// Widens what png_read_png() gave, without libpng's own conversions that the decoder relies on.
Canvas from_rows(png_structp png, png_infop info) {
  Canvas canvas(png_get_image_width(png, info), png_get_image_height(png, info));
  const int channels = png_get_channels(png, info);
  const bool wide = png_get_bit_depth(png, info) == 16;
  for (int y = 0; y < canvas.size.height; ++y) {
    const uint8_t* row = png_get_rows(png, info)[y];
    for (int x = 0; x < canvas.size.width; ++x) {
      const auto sample = [&](int index) -> Pixel {
        const int at = x * channels + index;
        return wide ? (row[2 * at] * 256 + row[2 * at + 1] + 128) / 257 : row[at];
      };
      const Pixel colour =
          channels < 3 ? sample(0) * 0x010101 : sample(0) | sample(1) << 8 | sample(2) << 16;
      canvas.at(x, y) = colour | (channels % 2 == 0 ? sample(channels - 1) : 255) << 24;
    }
  }
  return canvas;
}

}  // namespace

Canvas& Canvas::fill(Box box, Pixel colour) {
  box = box.overlap({0, 0, size.width, size.height});
  for (int y = box.y; y < box.bottom() && !box.empty(); ++y) {
    std::fill_n(&at(box.x, y), box.width, colour);
  }
  return *this;
}

Canvas& Canvas::write(Point start, int width, unsigned seed, Pixel ink) {
  std::mt19937 random(seed);
  for (int x = start.x; x + 6 <= start.x + width; x += 7) {
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    fill({x + below(5), start.y + below(4), 1, 7}, ink);
    fill({x, start.y + below(10), 3 + below(4), 1}, ink);
    fill({x + below(3), start.y + below(10), 3, 1}, ink);
  }
  return *this;
}

std::string Canvas::png(Format format) const {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp self, png_bytep data, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<char*>(data), count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, size.width, size.height, format.bit_depth, format.colour_type,
               format.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  png_set_filter(png, 0, format.filters);
  png_set_compression_level(png, format.level);
  const auto palette = format.colour_type == PNG_COLOR_TYPE_PALETTE ? set_palette(png, info, pixels)
                                                                    : std::vector<Pixel>();
  png_write_info(png, info);
  const bool plain = format.bit_depth == 8 && (format.colour_type == PNG_COLOR_TYPE_RGB ||
                                               format.colour_type == PNG_COLOR_TYPE_RGBA);
  if (plain && format.colour_type == PNG_COLOR_TYPE_RGB) {
    png_set_filler(png, 0, PNG_FILLER_AFTER);
  }
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (size_t y = 0; y < static_cast<size_t>(size.height); ++y) {
      const auto row = std::span(pixels).subspan(y * size.width, size.width);
      png_write_row(png, plain ? reinterpret_cast<const uint8_t*>(row.data())
                               : samples_of(row, format, palette).data());
    }
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

std::optional<Canvas> read_with_libpng(std::string_view bytes) {
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp self, png_const_charp) { png_longjmp(self, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  if (setjmp(png_jmpbuf(png)) != 0) {
    png_destroy_read_struct(&png, &info, nullptr);
    return std::nullopt;
  }
  png_set_read_fn(png, &bytes, [](png_structp self, png_bytep out, size_t count) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(self));
    if (unread.copy(reinterpret_cast<char*>(out), count) != count) {
      png_error(self, "cut off");
    }
    unread.remove_prefix(count);
  });
  png_read_png(png, info, PNG_TRANSFORM_EXPAND, nullptr);
  Canvas canvas = from_rows(png, info);
  png_destroy_read_struct(&png, &info, nullptr);
  return canvas;
}

Canvas read_with_decoder(std::string_view bytes, Memory memory) {
  const Chunks chunks = read_chunks({bytes});
  const Layout layout{chunks.size, 4};
  const auto decoder = open_decoder(chunks, layout, memory);
  Canvas canvas(chunks.size.width, chunks.size.height);
  canvas.pixels.resize(canvas.size.area() + row_slack);
  for (int y = 0; y < canvas.size.height; ++y) {
    decoder->read_row(reinterpret_cast<uint8_t*>(&canvas.at(0, y)));
  }
  canvas.pixels.resize(canvas.size.area());
  return canvas;
}

}  // namespace framegate::image
