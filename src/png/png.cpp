#include "png/png.hpp"

#include <fmt/format.h>
#include <png.h>

#include <stdexcept>

#include "base/handle.hpp"
#include "base/text.hpp"

namespace pendula {

std::string encode_png(const Image& image, Compression compression) {
  const bool opaque = std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel >> 24U == 255; });
  std::vector<png_byte> samples(image.pixels.size() * (opaque ? 3 : 4));
  png_byte* next = samples.data();
  for (const Pixel pixel : image.pixels) {
    const std::uint32_t straight = straight_alpha(pixel);
    for (const unsigned shift : {16U, 8U, 0U}) *next++ = static_cast<png_byte>(straight >> shift);
    if (!opaque) *next++ = static_cast<png_byte>(straight >> 24U);
  }
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.size.width;
  png.height = image.size.height;
  png.format = opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA;
  png.flags = compression == Compression::fast ? PNG_IMAGE_FLAG_FAST : 0;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);  // NOLINT(modernize-avoid-c-arrays)
  if (png_image_write_to_memory(&png, bytes.get(), &size, 0, samples.data(), 0, nullptr) == 0) {
    throw std::runtime_error(fmt::format("cannot encode a PNG: {}", png.message));
  }
  return {bytes.get(), size};
}

Image decode_png(const std::string& bytes, Size size) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const Handle<png_image, png_image_free> owner(&png);
  const auto require = [&](int succeeded) {
    if (succeeded == 0) throw std::runtime_error(fmt::format("it is corrupt ({})", png.message));
  };
  require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  if (Size{static_cast<int>(png.width), static_cast<int>(png.height)} != size) {
    throw std::runtime_error(
        fmt::format("its size is {}x{}, not {}x{}", png.width, png.height, size.width, size.height));
  }
  png.format = PNG_FORMAT_RGBA;
  std::vector<png_byte> samples(4 * size.area());
  require(png_image_finish_read(&png, nullptr, samples.data(), 0, nullptr));
  Image image(size);
  const png_byte* next = samples.data();
  for (Pixel& pixel : image.pixels) {
    pixel = scaled(0xFF000000 | Pixel{next[0]} << 16U | Pixel{next[1]} << 8U | next[2], next[3]);
    next += 4;
  }
  return image;
}

std::string png_data_url(const std::string& bytes) { return "data:image/png;base64," + base64(bytes); }

}  // namespace pendula
